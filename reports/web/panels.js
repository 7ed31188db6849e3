// What stands beside the board: the tracks, the log, the chance of winning, and the result.

import { clamp, fill, html, percent, svg } from "./dom.js";
import { headingFrom, lossesOf, turningPoints } from "./game.js";

/** @typedef {import("./game.js").Replay} Replay */
/** @typedef {import("./board.js").Stage["sides"]} Sides */

const LOSSES = {
  eliminated: "Eliminated",
  broken: "Broken",
  retired: "Retired",
  demoralised: "Demoralised",
  gone: "Left the field",
};

/** @param {Sides} sides @param {import("./game.js").Tracks | undefined} tracks */
export function trackBars(sides, tracks, name = "Flight Points") {
  if (!tracks) return [];
  const bars = sides.map((side, place) => {
    const [points, level] = [tracks.points[place], tracks.levels[place]];
    const look = { class: "track", "--side": side.colour, "--full": `${(100 * points) / Math.max(level, 1)}%` };
    return html(
      "div",
      look,
      html("p", {}, html("b", {}, side.name), html("span", {}, `${name} ${points} of ${level}`)),
      html("div"),
    );
  });
  return [...bars, tracks.clock !== null && html("div", { class: "track clock" }, `Clock: ${tracks.clock} left`)];
}

/** The headings of a game, with the lines of only some, since a large battle has thousands. */
export class Log {
  /** @param {(step: number) => void} [go] */
  constructor(go) {
    this.root = html("ol", { class: "log" });
    /** @type {Map<number, HTMLElement>} */
    this.lines = new Map();
    this.go = go;
    this.shown = "";
  }

  /** @param {Replay} replay @param {number} at @param {{ from: number, last: number }} [part] The first line to open, and the last to list. */
  show(replay, at, part) {
    const [from, to] = [headingFrom(replay, part?.from ?? at, -1), headingFrom(replay, at + 1, 1)];
    const last = part?.last ?? replay.steps.length - 1;
    const shown = [replay.about, from, to, last].join();
    if (shown !== this.shown) {
      this.shown = shown;
      this.lines.clear();
      replay.steps.slice(0, last + 1).forEach(({ text, depth }, step) => {
        if (depth > 0 && (step < from || step >= to)) return;
        // The tracks give the score, so a heading need not.
        const words = depth === 0 && step < replay.steps.length - 1 ? text.replace(/ Flight Points: .*/, "") : text;
        this.lines.set(step, html("li", { class: `depth-${depth}`, onclick: () => this.go?.(step) }, words));
      });
      fill(this.root, [...this.lines.values()]);
    }
    this.root.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.lines.get(at);
    line?.setAttribute("aria-current", "step");
    if (line) this.root.scrollTop = line.offsetTop - (this.root.clientHeight - line.offsetHeight) * 0.6;
  }
}

/** The estimated chance of winning through a game. It leads to the step that is clicked. */
export class ChanceCurve {
  /** @param {Replay} replay @param {Sides} sides @param {(step: number) => void} go */
  constructor(replay, sides, go) {
    this.chances = replay.chances ?? [];
    this.sides = sides;
    const last = Math.max(this.chances.length - 1, 1);
    /** @param {(chance: number) => number} bound */
    const line = (bound) =>
      this.chances.map(([, chance], place) => `${(100 * place) / last} ${100 - 100 * bound(chance)}`).join("L") ||
      "0 50";
    const halves = [Math.max, Math.min].map((bound, side) =>
      svg("path", { d: `M0 50L${line((it) => bound(it, 0.5))}V50z`, fill: sides[side].colour }),
    );
    /** @param {MouseEvent} event */
    const pick = (event) => {
      const { left, width } = plot.getBoundingClientRect();
      go(this.chances[clamp(Math.round(((event.clientX - left) / width) * last), 0, last)][0]);
    };
    const drawing = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", onclick: pick },
      halves,
      svg("path", { class: "even", d: "M0 50H100" }),
      svg("path", { class: "line", d: `M${line((it) => it)}` }),
    );
    const points = turningPoints(replay).map(({ step, before, after }, place) => {
      const gainer = Number(after < before);
      const [from, to] = [before, after].map((chance) => percent(gainer ? 1 - chance : chance));
      const heading = replay.steps[step].text.replace(/ Flight Points: .*/, "");
      const at = {
        "--x": `${(100 * this.chances.findIndex(([it]) => it === step)) / last}%`,
        "--y": `${100 - 100 * before}%`,
      };
      const title = `${heading} The chance of ${sides[gainer].name} went from ${from} to ${to}.`;
      return {
        dot: html("button", { type: "button", class: "dot", title, onclick: () => go(step), ...at }, place + 1),
        chip: html(
          "button",
          { type: "button", title, "--side": sides[gainer].colour, onclick: () => go(step) },
          html("span", {}, place + 1),
          `${sides[gainer].name} ${from} → ${to}`,
        ),
      };
    });
    this.cursor = html("div", { class: "cursor" });
    this.now = html("span");
    const plot = html(
      "div",
      { class: "plot" },
      drawing,
      this.cursor,
      points.map((point) => point.dot),
    );
    this.root = html(
      "div",
      { class: "chance", hidden: this.chances.length < 2 },
      html(
        "p",
        {},
        html("b", { title: "A learned estimate from the position, not a count of games." }, "Estimated chance"),
        this.now,
      ),
      plot,
      html(
        "div",
        { class: "turns", role: "group", "aria-label": "Turning points" },
        points.map((point) => point.chip),
      ),
    );
  }

  /** @param {number} at */
  show(at) {
    const place = Math.max(this.chances.filter(([step]) => step <= at).length - 1, 0);
    const chance = this.chances[place]?.[1] ?? 0.5;
    this.cursor.style.left = `${(100 * place) / Math.max(this.chances.length - 1, 1)}%`;
    this.now.textContent = `${this.sides[Number(chance < 0.5)].name} ${percent(Math.max(chance, 1 - chance))}`;
  }
}

/** Who won and why, with the losses. @param {Replay} replay @param {Sides} sides */
export function resultOf(replay, sides) {
  const { end } = replay;
  if (!end) return undefined;
  const battles = lossesOf(replay).filter((battle) => battle.units > 0);
  const columns = Object.entries(LOSSES).filter(([status]) => battles.some((battle) => battle.count(status) > 0));
  /** @param {typeof battles[0]} battle */
  const row = ({ name, side, units, count }) =>
    html(
      "tr",
      { "--side": side === null ? "gray" : sides[side].colour },
      html("th", {}, name),
      html("td", {}, units),
      columns.map(([status]) => html("td", {}, count(status) || "–")),
    );
  const head = html(
    "tr",
    {},
    html("th"),
    ["Units", ...columns.map((column) => column[1])].map((name) => html("td", {}, name)),
  );
  return html(
    "section",
    { class: "result", "--side": end.winner === null ? "gray" : sides[end.winner].colour },
    html("h3", {}, end.winner === null ? "No winner" : `A win for ${sides[end.winner].name}`),
    html("p", {}, end.text),
    html("table", {}, html("thead", {}, head), html("tbody", {}, battles.map(row))),
    end.slain.length > 0 && html("p", {}, end.slain.join(" ")),
  );
}
