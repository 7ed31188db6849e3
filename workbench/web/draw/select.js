// Choosing counters, singly or by Battle, and dragging, turning, changing or removing them.

import { capital, html, svg } from "../../../reports/web/dom.js";

/** @typedef {import("./draw.js").Point} Point */

/** A second tap on a counter within this time takes its whole Battle. */
const DOUBLE_TAP_MS = 400;

export class SelectTool {
  /** @param {import("./draw.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.board = editor.board;
    /** Places among the board's pieces. @type {number[]} */
    this.chosen = [];
    /** An edit may renumber the pieces, so they are found again by what and where they are. @type {string[]} */
    this.identities = [];
    this.lastTap = { place: -1, time: 0 };
    /** The pieces that are being dragged. They have a layer of their own, so the rest are not drawn again. */
    this.ghosts = svg("svg", { class: "layer ghosts" });
    this.board.view.world.append(this.ghosts);
  }

  /** @param {number} place */
  about(place) {
    const { pieces, roster } = this.board.cast;
    const { group, number } = roster?.members[place] ?? { group: 0, number: 0 };
    const [, , hex, facing, , status] = this.board.states[place];
    return { role: pieces[place].role, group, unit: number - 1, hex, facing, status };
  }

  /** @param {number} place @param {number | null} [hex] */
  identity(place, hex = this.about(place).hex) {
    return [this.about(place).role, this.about(place).group, hex].join();
  }

  /** @param {number[]} places */
  choose(places) {
    this.chosen = places.filter((place) => this.about(place).hex !== null);
    this.identities = this.chosen.map((place) => this.identity(place));
    this.board.describe(this.chosen.length === 1 ? this.chosen[0] : undefined);
    this.editor.use(this);
  }

  clear() {
    this.chosen = [];
    this.identities = [];
    this.board.describe(undefined);
  }

  findAgain() {
    this.putDown();
    this.chosen = [...this.board.states.keys()].filter((place) => this.identities.includes(this.identity(place)));
    this.board.describe(this.chosen.length === 1 ? this.chosen[0] : undefined);
  }

  chooseBattles() {
    const groups = this.chosen.map((place) => this.about(place).group);
    this.choose(
      [...this.board.states.keys()].filter(
        (place) => groups.includes(this.about(place).group) && this.about(place).role !== "standard",
      ),
    );
  }

  /** @param {Point} point @param {PointerEvent} event */
  tap(point, event) {
    const place = this.board.pieceAt(point);
    if (place === undefined) return this.choose([]);
    const isSecond = place === this.lastTap.place && event.timeStamp - this.lastTap.time < DOUBLE_TAP_MS;
    this.lastTap = { place, time: event.timeStamp };
    if (event.shiftKey)
      this.choose(this.chosen.includes(place) ? this.chosen.filter((it) => it !== place) : [...this.chosen, place]);
    else if (isSecond) this.chooseBattles();
    else this.choose([place]);
  }

  /** @param {Point} from @param {PointerEvent} event */
  drag(from, event) {
    const [held, { grid }] = [this.board.pieceAt(from), this.board];
    if (held === undefined && event.shiftKey) return this.dragBox(from);
    if (held === undefined || !grid) return undefined;
    if (!this.chosen.includes(held)) this.choose([held]);
    const places = this.chosen.filter((place) => this.about(place).status !== "zone");
    const centre = (/** @type {number} */ place) => grid.centre(this.about(place).hex ?? 0);
    this.ghosts.replaceChildren(...places.map((place) => this.board.pieces[place].shape.cloneNode(true)));
    places.forEach((place) => this.board.pieces[place].shape.classList.add("lifted"));
    /** Where each would land; empty while any would be off the map. @type {number[]} */
    let targets = [];
    /** @type {number | undefined} */
    let over;
    /** @param {Point} to */
    const move = ([x, y]) => {
      this.ghosts.style.transform = `translate(${x - from[0]}px, ${y - from[1]}px)`;
      const hex = grid.at([centre(held)[0] + x - from[0], centre(held)[1] + y - from[1]]);
      if (hex === over) return;
      over = hex;
      const [across, down] = [0, 1].map((way) => grid.centre(hex ?? 0)[way] - centre(held)[way]);
      const found = places.flatMap((place) => grid.at([centre(place)[0] + across, centre(place)[1] + down]) ?? []);
      targets = hex !== undefined && found.length === places.length ? found : [];
      this.editor.cursor.setAttribute("d", grid.outlines(new Set(targets)));
    };
    const end = () => {
      this.editor.cursor.setAttribute("d", "");
      if (!targets.length || over === this.about(held).hex) return this.putDown();
      this.identities = places.map((place, at) => this.identity(place, targets[at]));
      this.send(places, (own, battle) => {
        const to = (/** @type {string} */ role) =>
          own
            .filter((place) => this.about(place).role === role)
            .map((place) => [this.about(place).unit, targets[places.indexOf(place)]]);
        return [
          {
            pieces: {
              move: { battle, units: to("unit"), leader: to("leader")[0]?.[1], standard: to("standard")[0]?.[1] },
            },
          },
        ];
      });
    };
    return { move, end, cancel: () => this.putDown() };
  }

  /** @param {Point} from */
  dragBox(from) {
    let to = from;
    const isInside = (/** @type {Point | undefined} */ at) =>
      at && [0, 1].every((way) => (at[way] - from[way]) * (at[way] - to[way]) <= 0);
    const cancel = () => this.editor.cursor.setAttribute("d", "");
    return {
      move: (/** @type {Point} */ point) =>
        this.editor.cursor.setAttribute("d", `M${from}H${(to = point)[0]}V${to[1]}H${from[0]}z`),
      end: () => (
        cancel(),
        this.choose([...this.board.pieces.keys()].filter((place) => isInside(this.board.pieces[place].at)))
      ),
      cancel,
    };
  }

  putDown() {
    this.ghosts.replaceChildren();
    this.board.counters.querySelectorAll(".lifted").forEach((shape) => shape.classList.remove("lifted"));
  }

  /** One step of undo, made of each Battle's edits. @param {number[]} places @param {(own: number[], battle: string[]) => object[]} edits */
  send(places, edits) {
    const own = (/** @type {number} */ group) => places.filter((place) => this.about(place).group === group);
    const all = (this.board.cast.roster?.groups ?? []).flatMap(({ path = [] }, group) =>
      own(group).length ? edits(own(group), path) : [],
    );
    if (all.length) this.editor.scenario.edit(...all);
  }

  /** @param {number[]} places */
  units(places = this.chosen) {
    return places.filter((place) => this.about(place).role === "unit");
  }

  /** Waits for earlier edits, as they may renumber the units. @param {string} key @param {(battle: string[]) => unknown} value Null is the default. */
  async change(key, value) {
    await this.editor.scenario.queue;
    this.send(this.units(), (own, battle) => [
      { pieces: { change: { battle, units: own.map((place) => this.about(place).unit), key, value: value(battle) } } },
    ]);
  }

  /** They all come to face as the first does, a corner further round. @param {1 | -1} way */
  turn(way) {
    const { scenario } = this.editor;
    this.change("facing", (battle) => {
      const facing = (this.about(this.units()[0]).facing + 2 * way + 12) % 12;
      return facing === (scenario.at([...battle, "facing"]) ?? scenario.at([...battle.slice(0, -2), "facing"]))
        ? null
        : facing;
    });
  }

  remove() {
    this.send(this.units(), (own, battle) => [
      { pieces: { remove: { battle, units: own.map((place) => this.about(place).unit) } } },
    ]);
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    const keys = {
      q: () => this.turn(-1),
      e: () => this.turn(1),
      b: () => this.chooseBattles(),
      Delete: () => this.remove(),
      Backspace: () => this.remove(),
      Escape: () => this.choose([]),
    };
    const action = this.chosen.length ? /** @type {Record<string, () => void>} */ (keys)[key] : undefined;
    action?.();
    return Boolean(action);
  }

  marks() {
    return [
      svg("path", {
        class: "chosen",
        d: this.board.grid?.outlines(new Set(this.chosen.flatMap((place) => this.about(place).hex ?? []))),
      }),
    ];
  }

  palette() {
    if (!this.chosen.length)
      return html(
        "span",
        { class: "hint" },
        "Click or drag a counter. Double-click for its whole Battle; Shift adds others. Drag the map to pan.",
      );
    /** @param {string} text @param {string} title @param {() => void} onclick */
    const button = (text, title, onclick) => html("button", { type: "button", title, onclick }, text);
    const [units, { group }] = [this.units(), this.about(this.chosen[0])];
    const isDisordered = units.every((place) => this.about(place).status === "disordered");
    const types = this.editor.scenario.view.types.map(({ id, name }) => html("option", { value: id }, capital(name)));
    const type = html(
      "select",
      { "aria-label": "Change the type", onchange: () => this.change("type", () => type.value) },
      html("option", { value: "", disabled: true, selected: true }, "Type…"),
      types,
    );
    return [
      button("Whole Battle", "B", () => this.chooseBattles()),
      button("Ratings…", "Open its Battle's form", () =>
        this.editor.inspector.reveal([...(this.board.cast.roster?.groups[group].path ?? []), "leader", "activation"]),
      ),
      ...(units.length
        ? [
            button("↺ Turn left", "Q", () => this.turn(-1)),
            button("Turn right ↻", "E", () => this.turn(1)),
            button(isDisordered ? "Put in order" : "Disorder", "How it starts", () =>
              this.change("disordered", () => (isDisordered ? null : true)),
            ),
            type,
            button(units.length > 1 ? `Remove ${units.length} units` : "Remove", "Delete", () => this.remove()),
          ]
        : []),
    ];
  }
}
