// Steps through games. `src/player.rs` writes the data.

import { Board, LEGIBLE_SCALE } from "./board.js";
import { clamp, fill, html, iconButton } from "./dom.js";
import { headingFrom, hexesOf, positionAt } from "./game.js";
import { ChanceCurve, Log, resultOf, trackBars } from "./panels.js";

/** @typedef {{ stage: import("./board.js").Stage, replays: import("./game.js").Replay[] }} Games */

const CONTROLS = [
  ["start", "Start (Home)", "M2 2h2v12H2zM14 2v12L5 8z"],
  ["earlier", "Previous activation (Shift+Left)", "M8 3v10L1 8zM15 3v10L8 8z"],
  ["back", "Step back (Left)", "M12 3v10L4 8z"],
  ["forward", "Step forward (Right)", "M4 3v10l8-5z"],
  ["later", "Next activation (Shift+Right)", "M1 3v10l7-5zM8 3v10l7-5z"],
  ["end", "End (End)", "M12 2h2v12h-2zM2 2v12l9-6z"],
];

/** How long each line of the log is shown, in milliseconds. */
export function speedChooser() {
  const speeds = Object.entries({ Slow: 1200, Steady: 450, Fast: 90 });
  return html(
    "select",
    { "aria-label": "Speed" },
    speeds.map(([name, value]) => html("option", { value, selected: name === "Steady" }, name)),
  );
}

/** Changes some of the keys after the `#` of the address, without adding to the history. @param {Record<string, string | number>} keys */
export function amendAddress(keys) {
  const all = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(keys)) all.set(key, `${value}`);
  // A sandboxed page has no address of its own to change.
  if (window.origin !== "null" || location.protocol === "file:") history.replaceState(null, "", `#${all}`);
}

export class Player {
  /** @param {HTMLElement} root @param {Games} games */
  constructor(root, { stage, replays }) {
    this.root = root;
    this.stage = stage;
    this.replays = replays;
    this.replay = replays[0];
    this.at = 0;
    this.timer = 0;
    this.linking = 0;
    this.board = new Board(!root.classList.contains("in-page"));
    this.log = new Log((step) => this.jump(step));
    /** @type {ChanceCurve | undefined} */
    this.curve = undefined;
    const panel = (/** @type {string} */ name) => html("div", { class: name });
    this.panels = {
      games: panel("games"),
      about: panel("about"),
      now: panel("now"),
      tracks: panel("tracks"),
      curve: panel("curve"),
      end: panel("end"),
    };
    this.slider = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      oninput: () => this.jump(Number(this.slider.value)),
    });
    this.speed = speedChooser();
    this.playButton = html("button", {
      type: "button",
      class: "play",
      "data-do": "play",
      title: "Play or pause (Space)",
      onclick: () => this.act("play"),
    });
    this.follow = html(
      "button",
      { type: "button", "data-do": "zoom", title: "Follow the action closely (Z)", onclick: () => this.act("zoom") },
      "Follow",
    );
    this.board.buttons.prepend(this.follow);
    const buttons = CONTROLS.map(([name, label, path]) =>
      iconButton(path, label, { "data-do": name, onclick: () => this.act(name) }),
    );
    const controls = html(
      "div",
      { class: "controls" },
      buttons.slice(0, 3),
      this.playButton,
      buttons.slice(3),
      this.slider,
      this.speed,
    );
    const { games, about, now, tracks, curve, end } = this.panels;
    root.append(
      games,
      about,
      html(
        "div",
        { class: "stage" },
        this.board.root,
        controls,
        now,
        html("div", { class: "desk" }, tracks, curve, end, this.log.root),
      ),
    );
    this.openLink();
  }

  /** Goes to the game and the step that the address names. Says whether it named one. */
  openLink() {
    const keys = new URLSearchParams(location.hash.slice(1));
    this.load(this.replays[Number(keys.get("replay"))] ?? this.replays[0]);
    this.go(Number(keys.get("step")) || 0);
    return keys.has("step");
  }

  /** @param {import("./game.js").Replay} replay */
  load(replay) {
    const { board, panels, stage } = this;
    this.replay = replay;
    /** @param {typeof replay} each */
    const tab = (each) =>
      html(
        "button",
        { type: "button", "aria-pressed": each === replay, onclick: () => (this.load(each), this.jump(0)) },
        each.title,
      );
    fill(panels.games, this.replays.length > 1 && this.replays.map(tab));
    fill(panels.about, replay.about || null);
    this.root.classList.toggle("mapless", !replay.pieces.length || !(stage.map || replay.field));
    board.setStage(stage, replay.field);
    board.setCast(replay);
    board.show(positionAt(replay, 0).states);
    board.frame(hexesOf(replay));
    this.follow.setAttribute("aria-pressed", `${board.view.homeScale() < LEGIBLE_SCALE * 0.6}`);
    this.curve = new ChanceCurve(replay, stage.sides, (step) => this.jump(step));
    fill(panels.curve, this.curve.root);
    fill(panels.end, resultOf(replay, stage.sides));
    this.slider.max = `${replay.steps.length - 1}`;
    this.play(false);
  }

  /** @param {number} step */
  go(step) {
    const { board, panels, replay } = this;
    const at = (this.at = clamp(Math.round(step), 0, replay.steps.length - 1));
    this.slider.value = this.root.dataset.step = `${at}`;
    const { states, tracks } = positionAt(replay, at);
    board.show(states);
    const focus = board.trace(replay.steps[at], positionAt(replay, at - 1).states, tracks?.netting ?? []);
    if (focus !== undefined && this.follow.getAttribute("aria-pressed") === "true")
      board.view.reveal(board.centre(focus), LEGIBLE_SCALE);
    fill(panels.now, replay.steps[at].text);
    fill(panels.tracks, trackBars(this.stage.sides, tracks, replay.field?.track));
    panels.end.hidden = at < replay.steps.length - 1;
    this.curve?.show(at);
    this.log.show(replay, at);
  }

  /** @param {number} step */
  jump(step) {
    this.go(step);
    this.play(false);
    this.link();
  }

  /** Browsers limit how often an address may change, so it waits for a pause. */
  link() {
    clearTimeout(this.linking);
    const replay = this.replays.indexOf(this.replay);
    this.linking = window.setTimeout(() => this.root.isConnected && amendAddress({ replay, step: this.at }), 200);
  }

  /** @param {boolean} on */
  play(on) {
    clearTimeout(this.timer);
    const isPlaying = on && this.root.isConnected && this.at < this.replay.steps.length - 1;
    this.timer = isPlaying
      ? window.setTimeout(() => (this.go(this.at + 1), this.play(true)), Number(this.speed.value))
      : 0;
    this.playButton.textContent = isPlaying ? "Pause" : "Play";
  }

  /** @param {string} name */
  act(name) {
    const { at, replay } = this;
    const step = {
      start: 0,
      earlier: headingFrom(replay, at - 1, -1),
      back: at - 1,
      forward: at + 1,
      later: headingFrom(replay, at + 1, 1),
      end: Infinity,
    }[name];
    if (step !== undefined) this.jump(step);
    else if (name === "zoom") {
      const follows = this.follow.getAttribute("aria-pressed") !== "true";
      this.follow.setAttribute("aria-pressed", `${follows}`);
      if (follows) this.board.view.zoom(Math.max(1.3 / this.board.view.scale, 1));
      else this.board.view.fit();
      this.go(at);
    } else if (this.timer) this.jump(at);
    else {
      if (at === replay.steps.length - 1) this.go(0);
      this.play(true);
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isItsOwn = event.target === this.speed || (event.key === " " && event.target instanceof HTMLButtonElement);
    if (isItsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    const keys = {
      ArrowLeft: event.shiftKey ? "earlier" : "back",
      ArrowRight: event.shiftKey ? "later" : "forward",
      Home: "start",
      End: "end",
      " ": "play",
      z: "zoom",
    };
    const name = /** @type {Record<string, string>} */ (keys)[event.key];
    if (name) this.act(name);
    if (name || this.board.press(event.key)) event.preventDefault();
  }
}

/** Starts each player of a report that has not been started. */
export function startPlayers() {
  for (const root of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".player:not([data-step])"))) {
    const player = new Player(root, JSON.parse(root.querySelector("script")?.text ?? ""));
    const followLink = () =>
      new URLSearchParams(location.hash.slice(1)).has("step") && player.openLink() && root.scrollIntoView();
    followLink();
    addEventListener("hashchange", followLink);
    document.addEventListener("keydown", (event) => {
      // The keys scroll the page as usual unless the player is what the reader is looking at.
      const { top, bottom } = root.getBoundingClientRect();
      const isHeld = event.target instanceof Node && root.contains(event.target);
      if (isHeld || (top < innerHeight * 0.6 && bottom > innerHeight * 0.4)) player.press(event);
    });
  }
}
