// The tools that are dragged over the map: terrain, hexsides, roads, areas, other lists of hexes, and new units.

import { capital, drawn, html, svg, swatch } from "../../../reports/web/dom.js";
import { RADIUS, distance, hexName } from "../../../reports/web/geometry.js";
import { adder, idOf, words } from "../forms/form.js";

/**
 * @typedef {import("./draw.js").Editor} Editor
 * @typedef {import("./draw.js").Point} Point
 * @typedef {import("../scenario.js").Path} Path
 */

/** Gathers the hexes that the pointer passes over, and makes one edit of them. */
class Brush {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.scenario = editor.scenario;
    this.isScenery = false;
  }

  get grid() {
    return /** @type {NonNullable<Editor["board"]["grid"]>} */ (this.editor.board.grid);
  }

  /** The hex or hexside at a point. @param {Point} point @returns {number[] | undefined} */
  at(point) {
    const hex = this.grid.at(point);
    return hex === undefined ? undefined : [hex];
  }

  /** @param {number[][]} stroke */
  path(stroke) {
    return this.grid.outlines(stroke.flat());
  }

  /** @param {number[][]} stroke @returns {object | undefined} */
  edit(stroke) {
    throw new Error(`no brush paints ${stroke}`);
  }

  /** @param {Point} point */
  cursor(point) {
    const found = this.at(point);
    return found && this.path([found]);
  }

  /** @param {Point} point */
  tap(point) {
    this.drag(point).end();
  }

  /** @param {Point} from */
  drag(from) {
    /** @type {Map<string, number[]>} */
    const stroke = new Map();
    /** @param {Point} to */
    const move = (to) => {
      // A quick hand leaves gaps between the points that are reported.
      const steps = Math.ceil(distance(from, to) / 4);
      for (let step = 0; step <= steps; step++) {
        const share = steps ? step / steps : 0;
        const found = this.at([from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]);
        const key = found && [...found].sort().join();
        if (found && key && !stroke.has(key)) stroke.set(key, found);
      }
      from = to;
      this.editor.stroke.setAttribute("d", this.path([...stroke.values()]));
    };
    const cancel = () => this.editor.stroke.setAttribute("d", "");
    const end = () => {
      const edit = stroke.size ? this.edit([...stroke.values()]) : undefined;
      return edit ? this.scenario.edit(edit) : cancel();
    };
    this.editor.stroke.classList.toggle("line", this instanceof HexsideTool || this instanceof RoadTool);
    move(from);
    return { move, end, cancel };
  }

  /** @param {import("../../../reports/web/dom.js").Children} symbol @param {string} name @param {boolean} isChosen @param {() => void} choose */
  choice(symbol, name, isChosen, choose) {
    return html(
      "button",
      {
        type: "button",
        class: "paint",
        "aria-pressed": isChosen,
        onclick: () => (choose(), this.editor.use(this.editor.tool)),
      },
      symbol && swatch(symbol),
      capital(name),
    );
  }

  /** @param {boolean} hexside */
  paints(hexside) {
    return (this.scenario.view.stage?.map?.paints ?? []).filter((paint) => paint.hexside === hexside);
  }

  sceneryBox() {
    const box = html("input", {
      type: "checkbox",
      checked: this.isScenery,
      onchange: () => (this.isScenery = box.checked),
    });
    return html("label", { class: "flag", title: "It is drawn, but has no effect on play." }, box, "Scenery");
  }
}

const RUB_OUT = () => svg("path", { d: "M-10-10l20 20m0-20-20 20", stroke: "currentColor", "stroke-width": 4 });

export class TerrainTool extends Brush {
  terrain = "woods";

  palette() {
    return [
      ...this.paints(false).map(({ id, name, svg }) =>
        this.choice(drawn(svg), name, id === this.terrain, () => (this.terrain = id)),
      ),
      this.sceneryBox(),
    ];
  }

  /** @param {number[][]} stroke */
  edit(stroke) {
    return { map: { hexes: { terrain: this.terrain, hexes: stroke.flat(), scenery: this.isScenery } } };
  }
}

export class HexsideTool extends Brush {
  /** @type {string | null} */
  feature = "stream";

  palette() {
    const features = this.paints(true).map(({ id, name, svg }) =>
      this.choice(drawn(svg), name, id === this.feature, () => (this.feature = id)),
    );
    return [
      this.choice(RUB_OUT(), "rub out", this.feature === null, () => (this.feature = null)),
      ...features,
      this.sceneryBox(),
    ];
  }

  /** Only near its middle, or a stroke along one hexside would take in those that meet it. @param {Point} point */
  at(point) {
    const side = this.grid.sideAt(point);
    const [one, other] = side ? this.grid.ends(side) : [];
    return side && distance(point, [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]) < RADIUS * 0.4
      ? side
      : undefined;
  }

  /** A tick points into the hex that a slope or stakes would shelter. @param {number[][]} stroke */
  path(stroke) {
    const ticks = stroke.map((side) => {
      const [[x, y], [toX, toY]] = side.map((hex) => this.grid.centre(hex));
      return `M${(x + toX) / 2} ${(y + toY) / 2}l${(toX - x) / 8} ${(toY - y) / 8}`;
    });
    return this.grid.sides(stroke) + ticks.join("");
  }

  /** A stroke wanders from side to side of its line, so each hexside is turned to agree with the one before. @param {number[][]} stroke */
  edit(stroke) {
    const sides = [stroke[0]];
    for (const side of stroke.slice(1)) {
      const [outer, inner] = sides[sides.length - 1];
      sides.push(side[0] === inner || side[1] === outer ? [side[1], side[0]] : side);
    }
    return { map: { hexsides: { feature: this.feature, sides, scenery: this.isScenery } } };
  }
}

export class RoadTool extends Brush {
  rubsOut = false;

  palette() {
    const road = ["#967442", "#e6d2a0"].map((stroke, place) =>
      svg("path", { d: "M-22 0H22", stroke, "stroke-width": 9 - 3 * place }),
    );
    const hint = html("span", { class: "hint" }, "Drag from hex to hex.");
    return [
      this.choice(road, "road", !this.rubsOut, () => (this.rubsOut = false)),
      this.choice(RUB_OUT(), "rub out", this.rubsOut, () => (this.rubsOut = true)),
      this.sceneryBox(),
      hint,
    ];
  }

  /** Only near its centre, so that a road does not swerve into every hex whose corner is cut. @param {Point} point */
  at(point) {
    return super
      .at(point)
      ?.filter((hex) => this.rubsOut || distance(point, this.grid.centre(hex)) < RADIUS * 0.75)
      .map((hex) => [hex])[0];
  }

  /** @param {number[][]} stroke */
  path(stroke) {
    return this.rubsOut || stroke.length < 2
      ? super.path(stroke)
      : `M${stroke.map(([hex]) => this.grid.centre(hex)).join("L")}`;
  }

  /** @param {number[][]} stroke */
  edit(stroke) {
    const [hexes, scenery] = [stroke.flat(), this.isScenery];
    return { map: this.rubsOut ? { "no-road": { hexes, scenery } } : { road: { stops: hexes, scenery } } };
  }
}

/** Chooses the hexes of one field. A stroke that starts in the list takes hexes out of it. */
export class ListTool extends Brush {
  /** @param {Editor} editor @param {Path} path @param {string} label @param {boolean} isOne */
  constructor(editor, path = [], label = "", isOne = false) {
    super(editor);
    this.list = path;
    this.label = label;
    this.isOne = isOne;
  }

  /** @returns {import("../../../reports/web/dom.js").Children} */
  palette() {
    const hint = this.isOne ? "click a hex." : "click or drag over hexes to add them, and again to take them out.";
    return [
      html("span", {}, html("b", {}, `${this.label}: `), hint),
      html("button", { type: "button", class: "primary", onclick: () => this.editor.use(this.editor.select) }, "Done"),
    ];
  }

  marks() {
    return [svg("path", { class: "listed", d: this.grid.outlines(this.scenario.list(this.list)) })];
  }

  /** @param {number[][]} stroke */
  edit(stroke) {
    const [hexes, path] = [stroke.flat(), this.list];
    if (!path.length) return undefined;
    if (this.isOne) {
      this.editor.use(this.editor.select);
      return { set: { path, value: hexName(hexes[hexes.length - 1]) } };
    }
    const removes = this.scenario.list(path).includes(hexes[0]);
    return { map: { list: { path, add: removes ? [] : hexes, remove: removes ? hexes : [] } } };
  }
}

export class AreaTool extends ListTool {
  palette() {
    const ids = Object.keys(this.scenario.at(["map", "areas"]) ?? {});
    if (!this.list.length && ids.length) this.list = ["map", "areas", ids[0]];
    const choose = (/** @type {string} */ id) => (this.list = ["map", "areas", id]);
    const chosen = `${this.list[2] ?? ""}`;
    const areas = [...new Set([...ids, chosen])]
      .filter(Boolean)
      .map((id) => this.choice(null, words(id), id === chosen, () => choose(id)));
    const hint = chosen
      ? "Drag over hexes to add them, and again to take them out."
      : "An area is a name for some hexes, which any rule or condition can use.";
    return [
      ...areas,
      adder("New area", (name) => (choose(idOf(name, ids)), this.editor.use(this))),
      html("span", { class: "hint" }, hint),
    ];
  }
}

export class UnitTool extends Brush {
  type = "infantry";
  group = 0;

  palette() {
    const { armies, stage, types } = this.scenario.view;
    const groups = armies?.roster.groups ?? [];
    const name = (/** @type {typeof groups[0]} */ { name, side }) =>
      `${side === null ? "Neutral" : stage?.sides[side].name}: ${name}`;
    const choose = () => ((this.group = battle.selectedIndex), this.editor.use(this));
    const battle = html(
      "select",
      { "aria-label": "Battle", onchange: choose },
      groups.map((group, place) => html("option", { selected: place === this.group }, name(group))),
    );
    const colour = this.editor.board.colour(groups[this.group]?.side ?? null);
    const counters = types.map(({ id, name, letters }) => {
      const attributes = {
        type: "button",
        class: "counter",
        title: capital(name),
        "aria-label": capital(name),
        "aria-pressed": id === this.type,
        "--side": colour,
      };
      return html("button", { ...attributes, onclick: () => ((this.type = id), this.editor.use(this)) }, letters);
    });
    return [
      battle,
      ...counters,
      html("span", { class: "hint" }, capital(types.find(({ id }) => id === this.type)?.name ?? "")),
    ];
  }

  /** @param {number[][]} stroke */
  edit(stroke) {
    const { armies } = this.scenario.view;
    const taken =
      armies?.states.filter(([place]) => armies.pieces[place].role === "unit").map(([, , hex]) => hex) ?? [];
    const [battle, hexes] = [
      armies?.roster.groups[this.group]?.path,
      stroke.flat().filter((hex) => !taken.includes(hex)),
    ];
    return battle && hexes.length ? { pieces: { place: { battle, type: this.type, hexes } } } : undefined;
  }
}
