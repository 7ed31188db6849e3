// The one board, for replays and for the workbench: the ground, the counters, a key, and a card for a tapped counter.

import { STATUS_WORDS, pieceOffset, pieceShapes } from "./counters.js";
import { capital, drawn, fill, html, iconButton, svg, swatch } from "./dom.js";
import { Grid, RADIUS, boxAround, distance, hexName } from "./geometry.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("./counters.js").State} State
 * @typedef {import("./counters.js").Cast} Cast
 * @typedef {{ id: string, name: string, hexside: boolean, svg: string }} Paint
 * @typedef {{ from: number[], to: number[], evenLow: boolean, size: number[], svg: string, key: { name: string, svg: string }[], paints: Paint[] | null }} HexMap
 * @typedef {{ sides: { id: string, name: string, colour: string }[], stripes: string[], map: HexMap | null }} Stage
 * @typedef {{ size: number[], cell: number[], ground: { name: string, at: number[] }[], places: Record<string, Point>, track: string, note: string }} Field
 */

/** Later roles are drawn over earlier ones. */
const ROLES = ["unit", "marker", "standard", "leader"];
const NEUTRAL = "#6e747b";
/** Below this, a counter's letters cannot be read. */
export const LEGIBLE_SCALE = 0.7;

export class Board {
  /** @param {boolean} ownsWheel */
  constructor(ownsWheel) {
    this.view = new Viewport(ownsWheel);
    const layer = (/** @type {string} */ name) => this.view.world.appendChild(svg("svg", { class: `layer ${name}` }));
    this.ground = layer("ground");
    /** For what is lit under the counters. */
    this.marks = layer("marks");
    this.counters = layer("counters");
    this.traces = layer("traces");
    /** For what is lit, or dragged, over them. */
    this.over = layer("over");
    this.card = html("div", { class: "card", role: "status", hidden: true });
    this.key = html("div", { class: "key", hidden: true });
    this.keyButton = html("button", { type: "button", "aria-pressed": false, onclick: () => this.toggleKey() }, "Key");
    this.buttons = html(
      "div",
      { class: "board-buttons" },
      this.keyButton,
      iconButton("M2 7h12v2H2z", "Zoom out (−)", { onclick: () => this.view.zoom(1 / 1.4) }),
      iconButton("M2 7h5V2h2v5h5v2H9v5H7V9H2z", "Zoom in (+)", { onclick: () => this.view.zoom(1.4) }),
      iconButton("M1 1h5v2H3v3H1zm9 0h5v5h-2V3h-3zM1 10h2v3h3v2H1zm12 0h2v5h-5v-2h3z", "Show the whole battle (0)", {
        onclick: () => this.view.fit(),
      }),
    );
    this.root = html("div", { class: "board" }, this.view.frame, this.card, this.key, this.buttons);
    this.view.onTap = (point) => this.describe(this.pieceAt(point));
    /** @type {Stage} */
    this.stage = { sides: [], stripes: [], map: null };
    /** @type {Grid | undefined} */
    this.grid = undefined;
    /** @type {Field | undefined} */
    this.field = undefined;
    /** @type {Cast} */
    this.cast = { pieces: [], roster: null };
    /** @type {State[]} */
    this.states = [];
    /** Each piece as it was first shown. @type {State[]} */
    this.opening = [];
    /** @type {{ shape: SVGGElement, look: string, at?: Point }[]} */
    this.pieces = [];
    /** @type {number | undefined} */
    this.described = undefined;
  }

  /** @param {Stage} stage @param {Field} [field] */
  setStage(stage, field) {
    const { map } = stage;
    if (map && map.svg !== this.stage.map?.svg) fill(this.ground, drawn(map.svg));
    if (field) fill(this.ground, fieldGround(field));
    const [width, height] = map?.size ?? field?.size ?? [1, 1];
    const isResized = `${width}px${height}px` !== this.view.world.style.width + this.view.world.style.height;
    Object.assign(this, { stage, field, grid: map ? new Grid(map) : undefined });
    if (!isResized) return;
    Object.assign(this.view.world.style, { width: `${width}px`, height: `${height}px` });
    this.view.home = [-12, -12, width + 24, height + 24];
    this.view.fit();
  }

  /** Makes the whole view the part of the map where these hexes are. @param {number[]} hexes */
  frame(hexes) {
    if (this.grid && hexes.length)
      this.view.home = boxAround(
        [...new Set(hexes)].map((hex) => this.centre(hex)),
        2.5 * RADIUS,
      );
    this.view.fit();
  }

  /** @param {number} hex @returns {Point} */
  centre(hex) {
    return this.grid?.centre(hex) ?? this.field?.places[hex] ?? [0, 0];
  }

  /** @param {number | null} side */
  colour(side) {
    return side === null ? NEUTRAL : this.stage.sides[side].colour;
  }

  /** The stripe that tells a Battle from the others of its side. @param {number | undefined} group */
  stripe(group) {
    const groups = this.cast.roster?.groups ?? [];
    const place =
      group === undefined ? 0 : groups.slice(0, group).filter((other) => other.side === groups[group].side).length;
    return this.stage.stripes[place % this.stage.stripes.length];
  }

  /** Counters that look as they did are kept, so an edit draws only what it changed. @param {Cast} cast */
  setCast(cast) {
    const isSame =
      cast.pieces.length === this.cast.pieces.length &&
      cast.pieces.every((piece, place) => piece.role === this.cast.pieces[place].role);
    this.cast = cast;
    this.opening = [];
    this.described = undefined;
    if (isSame) return;
    this.pieces = cast.pieces.map(({ role }, place) => ({
      shape: svg("g", { class: `piece ${role}`, "data-piece": place }),
      look: "",
    }));
    fill(
      this.counters,
      ROLES.map((role) =>
        this.pieces.filter((_, place) => cast.pieces[place].role === role).map((piece) => piece.shape),
      ),
    );
  }

  /** @param {State[]} states */
  show(states) {
    this.states = states;
    if (!this.opening.length) this.opening = states;
    const units = new Map(
      states.filter((state) => this.cast.pieces[state[0]].role === "unit").map((state) => [state[2], state]),
    );
    /** @type {Map<string, number>} */
    const stacked = new Map();
    for (const state of states) {
      const [place, side, hex, facing, label, status] = state;
      const [piece, member, drawing] = [this.cast.pieces[place], this.cast.roster?.members[place], this.pieces[place]];
      const earlier = stacked.get(piece.role + hex) ?? 0;
      stacked.set(piece.role + hex, earlier + 1);
      const [[x, y], [across, down]] = [this.centre(hex ?? 0), pieceOffset(piece.role, units.get(hex), earlier)];
      drawing.at = hex === null ? undefined : [x + across, y + down];
      const look = [
        hex,
        drawing.at,
        this.colour(side),
        this.stripe(member?.group),
        facing,
        label,
        status,
        piece.name,
        member?.number,
      ].join();
      if (look === drawing.look) continue;
      drawing.look = look;
      const { shape } = drawing;
      Object.assign(shape.dataset, { hex: hex ?? "", facing, status });
      shape.style.display = hex === null ? "none" : "";
      if (hex === null) continue;
      shape.style.transform = `translate(${(x + across).toFixed(1)}px, ${(y + down).toFixed(1)}px)`;
      shape.style.setProperty("--side", this.colour(side));
      shape.style.setProperty("--stripe", this.stripe(member?.group));
      fill(shape, svg("title", {}, piece.name), pieceShapes(piece, member?.number ?? 0, state));
    }
    this.describe(this.described);
    if (!this.key.hidden) this.drawKey();
  }

  /** The topmost piece at a point. @param {Point} point */
  pieceAt(point) {
    /** @param {number} place */
    const isHit = (place) => {
      const [at, role] = [this.pieces[place].at, this.cast.pieces[place].role];
      if (!at) return false;
      if (role === "leader") return Math.abs(point[0] - at[0]) < 26 && Math.abs(point[1] - at[1]) < 8;
      return distance(point, at) < (role === "unit" ? 24 : 12);
    };
    const rank = (/** @type {number} */ place) => ROLES.indexOf(this.cast.pieces[place].role);
    return [...this.pieces.keys()]
      .filter(isHit)
      .sort((a, b) => rank(b) - rank(a))
      .at(0);
  }

  /** Says what a piece is. @param {number | undefined} place */
  describe(place) {
    this.described = place;
    const state = place === undefined ? undefined : this.states[place];
    this.card.hidden = !state || state[2] === null;
    if (place === undefined || !state || state[2] === null) return;
    const [, side, hex, facing, label, status] = state;
    const member = this.cast.roster?.members[place];
    const hasChanged = this.grid && (label !== this.opening[place][4] || status === "replacement");
    const whose = [
      side === null ? "Neutral" : this.stage.sides[side].name,
      member && this.cast.roster?.groups[member.group].name,
    ];
    const where = [
      STATUS_WORDS[status],
      this.grid && `hex ${hexName(hex)}`,
      this.grid && facing && `facing ${facing} o'clock`,
    ];
    this.card.style.setProperty("--side", this.colour(side));
    fill(
      this.card,
      html("b", {}, this.cast.pieces[place].name),
      html("span", {}, whose.filter(Boolean).join(" · ")),
      member?.about && html("span", {}, hasChanged ? `Began as ${member.about}` : capital(member.about)),
      html("span", {}, capital(where.filter(Boolean).join(", "))),
    );
  }

  /**
   * Shows what one step did. Gives the hex where it happened.
   * @param {{ changes?: State[], shots?: number[][] }} step @param {State[]} before @param {number[][]} netting
   */
  trace(step, before, netting) {
    /** @type {SVGElement[]} */
    const shapes = [svg("path", { class: "netting", d: this.grid?.sides(netting) ?? "" })];
    let focus = /** @type {number | undefined} */ (undefined);
    /** @param {number} from @param {number} to @param {string} kind */
    const arrow = (from, to, kind) => {
      const [start, end] = [this.centre(from), this.centre(to)];
      const [tip, angle] = [
        distance(start, end) - 14,
        (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI,
      ];
      const d = kind === "move" ? `M0 0H${tip - 10}` : `M12 0H${tip}m-8-7 8 7-8 7`;
      shapes.push(svg("path", { class: kind, d, transform: `translate(${start}) rotate(${angle})` }));
    };
    /** @param {number} hex @param {boolean} isCrossed */
    const ring = (hex, isCrossed) => {
      const [cx, cy] = this.centre((focus = hex));
      shapes.push(
        svg("circle", { cx, cy, r: 26 }),
        svg("path", { d: isCrossed ? `M${cx - 11} ${cy - 11}l22 22m0-22-22 22` : "" }),
      );
    };
    for (const [place, , to] of before.length ? (step.changes ?? []) : []) {
      const from = before[place][2];
      if (from !== null && to !== null && from !== to) arrow(from, to, "move");
      const hex = to ?? from;
      if (hex !== null) ring(hex, to === null);
    }
    for (const [from, to] of step.shots ?? []) {
      arrow(from, to, "halo");
      arrow(from, to, "shot");
      ring(to, false);
    }
    fill(this.traces, shapes);
    return focus;
  }

  /** The keys that every board has. @param {string} key */
  press(key) {
    const action = {
      "+": () => this.view.zoom(1.4),
      "=": () => this.view.zoom(1.4),
      "-": () => this.view.zoom(1 / 1.4),
      0: () => this.view.fit(),
      k: () => this.toggleKey(),
    }[key];
    action?.();
    return Boolean(action);
  }

  toggleKey() {
    this.key.hidden = !this.key.hidden;
    this.keyButton.setAttribute("aria-pressed", `${!this.key.hidden}`);
    if (!this.key.hidden) this.drawKey();
  }

  drawKey() {
    const { roster } = this.cast;
    /** @param {string} role @param {{ side?: number | null, group?: number, label?: string, status?: string }} look */
    const sample = (role, { side = null, group, label = "", status }) => {
      const attributes = {
        class: `piece ${role}`,
        "data-status": status,
        "--side": this.colour(side),
        "--stripe": this.stripe(group),
      };
      return svg("g", attributes, pieceShapes({ role, name: "Name" }, 0, [0, side, 0, 12, label, ""]));
    };
    /** @param {Element} symbol @param {string} name */
    const entry = (symbol, name) => html("li", {}, swatch(symbol), capital(name));
    /** @param {string} heading @param {HTMLElement[]} entries */
    const part = (heading, entries) =>
      entries.length > 0 && html("section", {}, html("h3", {}, heading), html("ul", {}, entries));
    /** @param {number | null} side */
    const battles = (side) =>
      (roster?.groups ?? []).flatMap((it, group) =>
        it.side === side ? [entry(sample("unit", { side, group }), it.name)] : [],
      );
    const units = this.opening.filter((state) => this.cast.pieces[state[0]].role === "unit");
    const types = new Map(
      units.map(([place, , , , label]) => [label, roster?.members[place].about.split(": movement")[0]]),
    );
    const counters = [
      ...[...types].flatMap(([label, name]) => (name ? [entry(sample("unit", { label }), name)] : [])),
      ...["disordered", "retired"].map((status) => entry(sample("unit", { status }), STATUS_WORDS[status])),
      entry(sample("leader", {}), "leader"),
      entry(sample("standard", {}), "Standard"),
    ];
    const ground = [...new Set(this.field?.ground.map((it) => it.name))].map((name) =>
      entry(fieldTerrain(name, [-22, -14, 44, 28]), name),
    );
    fill(
      this.key,
      html(
        "p",
        {},
        this.field?.note ??
          "A counter points to the corner that it faces. Its stripe is its Battle, and its number is the one in the log.",
      ),
      this.stage.sides.map((it, side) =>
        part(it.name, roster ? battles(side) : [entry(sample("unit", { side }), "its units")]),
      ),
      part("Neutral", battles(null)),
      part("Counters", this.field ? [] : counters),
      part("Ground", this.stage.map?.key.map((it) => entry(drawn(it.svg), it.name)) ?? ground),
    );
  }
}

/** @param {string} name @param {number[]} at */
function fieldTerrain(name, [x, y, width, height]) {
  return svg("rect", { class: "terrain", "data-name": name, x, y, width, height }, svg("title", {}, name));
}

/** A table with no hexes. @param {Field} field */
function fieldGround({ size: [width, height], cell: [across, down], ground }) {
  /** @param {number} length @param {number} gap */
  const stops = (length, gap) => Array.from({ length: gap && length / gap - 1 }, (_, place) => (place + 1) * gap);
  const lines = [
    ...stops(width, across).map((x) => `M${x} 0V${height}`),
    ...stops(height, down).map((y) => `M0 ${y}H${width}`),
  ];
  const named = ground
    .filter(({ at }) => at[2] > 100)
    .map(({ name, at }) => svg("text", { x: at[0] + 6, y: at[1] + at[3] / 2 + 4 }, name));
  return svg(
    "g",
    { class: "table-top" },
    svg("rect", { width, height }),
    ground.map(({ name, at }) => fieldTerrain(name, at)),
    svg("path", { d: lines.join("") }),
    named,
  );
}
