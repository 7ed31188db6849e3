// The drawing screen: the tools, the board, the live odds and the forms.

import { Board } from "../../../reports/web/board.js";
import { capital, fill, html, svg } from "../../../reports/web/dom.js";
import { hexName } from "../../../reports/web/geometry.js";
import { onKey } from "../address.js";
import { Inspector } from "../forms/inspector.js";
import { oddsPanel } from "../odds.js";
import { AreaTool, HexsideTool, ListTool, RoadTool, TerrainTool, UnitTool } from "./paint.js";
import { ScanTool } from "./scan.js";
import { SelectTool } from "./select.js";

/**
 * @typedef {import("../scenario.js").Scenario} Scenario
 * @typedef {import("../../../reports/web/geometry.js").Point} Point
 * @typedef {object} Tool
 * @property {() => import("../../../reports/web/dom.js").Children} palette What it offers, under the tools.
 * @property {(point: Point, event: PointerEvent) => void} [tap]
 * @property {(point: Point, event: PointerEvent) => import("../../../reports/web/viewport.js").Drag | undefined} [drag] Without one, a drag pans.
 * @property {(point: Point) => string | undefined} [cursor] The path to light under the pointer.
 * @property {() => SVGElement[]} [marks]
 * @property {(event: KeyboardEvent) => boolean} [press]
 */

/** Each tool's key and icon. */
const TOOLS = {
  select: ["v", "M3 1l10 8H8.5l2.2 4.8-1.8.8-2.2-4.8L3 13z"],
  terrain: ["t", "M4.3 1.5h7.4L15.5 8l-3.8 6.5H4.3L.5 8z"],
  hexside: ["h", "M4 1h8v2H5.2L2.4 8l3.3 5.8-1.7 1L0 8z"],
  road: ["r", "M2 15c0-9 9-4 9-14h3C14 13 5 8 5 15z"],
  area: ["a", "M1 1h5v2H3v3H1zm9 0h5v5h-2V3h-3zM1 10h2v3h3v2H1zm12 0h2v5h-5v-2h3zM6 6h4v4H6z"],
  unit: ["u", "M2 5l6-4.5L14 5v10H2z"],
  scan: ["p", "M1 2h14v12H1zm2 10h10L9.5 7 7 10 5.5 8.5z"],
};

export class Editor {
  /** @param {Scenario} scenario @param {AbortSignal} signal */
  constructor(scenario, signal) {
    this.scenario = scenario;
    this.board = new Board(true);
    this.toolbar = html("div", { class: "tools", role: "toolbar", "aria-label": "Tools" });
    this.palette = html("div", { class: "palette" });
    this.readout = html("span", { class: "readout" });
    /** A stroke that is being made, or that the server has yet to draw. */
    this.stroke = svg("path", { class: "stroke" });
    this.cursor = svg("path", { class: "cursor" });
    this.faults = svg("g", { class: "faults" });
    this.board.over.append(this.faults, this.stroke, this.cursor);
    this.board.root.append(this.readout);
    this.select = new SelectTool(this);
    /** @type {Record<string, Tool>} */
    this.tools = {
      select: this.select,
      terrain: new TerrainTool(this),
      hexside: new HexsideTool(this),
      road: new RoadTool(this),
      area: new AreaTool(this),
      unit: new UnitTool(this),
      scan: new ScanTool(this),
    };
    /** @type {Tool} */
    this.tool = this.select;
    this.inspector = new Inspector(scenario, this, signal);
    const canvas = html("section", { class: "canvas" }, this.toolbar, this.palette, this.board.root);
    this.root = html(
      "main",
      { class: "draw" },
      canvas,
      html("aside", {}, oddsPanel(scenario, signal), this.inspector.root),
    );

    const { view } = this.board;
    view.onTap = (point, event) => this.tool.tap?.(point, event);
    view.onDrag = (point, event) => this.tool.drag?.(point, event);
    view.onHover = (point) => this.hover(point);
    onKey((event) => this.press(event), signal);
    scenario.follow(() => this.show(), signal);
  }

  /** @param {Point} point */
  hexAt(point) {
    return this.board.grid?.at(point);
  }

  show() {
    const { stage, armies } = this.scenario.view;
    this.root.classList.toggle("mapless", !stage?.map);
    if (!stage?.map || !armies) return;
    this.board.setStage(stage);
    this.board.setCast(armies);
    this.board.show(armies.states);
    this.select.findAgain();
    if (this.scenario.waiting <= 1) this.stroke.setAttribute("d", "");
    this.showFaults();
    this.use(this.tool);
  }

  showFaults() {
    const { faults, warnings } = this.inspector.problems;
    const outline = (/** @type {typeof faults} */ all, /** @type {string} */ kind) =>
      svg("path", {
        class: kind,
        d: this.board.grid?.outlines(
          all.flatMap(({ hexes }) => hexes.filter((hex) => this.hexAt(this.board.centre(hex)) === hex)),
          0.95,
        ),
      });
    fill(this.faults, outline(warnings, "warning"), outline(faults, "fault"));
  }

  /** Takes up a tool, or shows its palette afresh. @param {Tool} tool */
  use(tool) {
    if (tool !== this.select) this.select.clear();
    if (tool !== this.tool) this.cursor.setAttribute("d", "");
    this.tool = tool;
    const button = (/** @type {[string, string[]]} */ [name, [key, d]]) => {
      const attributes = {
        type: "button",
        title: `${capital(name)} (${key.toUpperCase()})`,
        "aria-pressed": this.tools[name] === tool,
        onclick: () => this.use(this.tools[name]),
      };
      return html(
        "button",
        attributes,
        svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d, "fill-rule": "evenodd" })),
        capital(name),
      );
    };
    if (!this.toolbar.children.length) fill(this.toolbar, Object.entries(TOOLS).map(button));
    Object.keys(TOOLS).forEach((name, place) =>
      this.toolbar.children[place].setAttribute("aria-pressed", `${this.tools[name] === tool}`),
    );
    const { scrollLeft } = this.palette;
    fill(this.palette, tool.palette());
    this.palette.scrollLeft = scrollLeft;
    fill(this.board.marks, tool.marks?.());
    this.board.root.classList.toggle("painting", tool !== this.select && Boolean(tool.tap));
  }

  /** Lets the user choose a field's hexes on the board. @param {import("../scenario.js").Path} path @param {string} label @param {boolean} isOne */
  pick(path, label, isOne) {
    this.use(new ListTool(this, path, label, isOne));
  }

  /** @param {Point | undefined} point */
  hover(point) {
    const hex = point && this.hexAt(point);
    const { faults, warnings } = this.inspector.problems;
    const problem = hex !== undefined && [...faults, ...warnings].find(({ hexes }) => hexes.includes(hex));
    this.readout.textContent =
      hex === undefined ? "" : `${hexName(hex)}${problem ? `: ${problem.message.replaceAll("`", "")}` : ""}`;
    this.cursor.setAttribute("d", (point && this.tool.cursor?.(point)) ?? "");
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const name = Object.entries(TOOLS).find(([, [key]]) => key === event.key)?.[0];
    if (this.tool.press?.(event) || this.board.press(event.key)) event.preventDefault();
    else if (name || event.key === "Escape") this.use(this.tools[name ?? "select"]);
  }
}

/** @param {Scenario} scenario @param {AbortSignal} signal */
export const drawScreen = (scenario, signal) => new Editor(scenario, signal).root;
