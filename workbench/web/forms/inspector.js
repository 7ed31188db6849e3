// The forms beside the board, and the list of what is wrong.

import { fill, html } from "../../../reports/web/dom.js";
import { keyOf } from "../scenario.js";
import { sentence, worded } from "../server.js";
import { armiesForm } from "./armies.js";
import { battleForm } from "./battle.js";
import { chartsForm, valuesForm } from "./charts.js";
import { victoryForm } from "./conditions.js";
import { Form } from "./form.js";
import { optionsForm, rulesForm, switchesForm } from "./rules.js";
import { textForm } from "./text.js";

/** @typedef {import("../scenario.js").Fault} Fault */
/** @typedef {Record<string, (form: Form) => import("../../../reports/web/dom.js").Children[]>} Tabs */

/** @type {Tabs} */
const MEN_OF_IRON = {
  Battle: battleForm,
  Armies: armiesForm,
  Victory: victoryForm,
  Rules: rulesForm,
  Options: optionsForm,
  Charts: chartsForm,
  File: textForm,
};
/** @type {Tabs} */
const OTHER_SYSTEMS = { Values: (form) => valuesForm(form, []), Options: switchesForm, File: textForm };
const TAB_OF = /** @type {Record<string, string>} */ ({
  sides: "Armies",
  neutral: "Armies",
  victory: "Victory",
  rules: "Rules",
  options: "Options",
  offers: "Options",
  charts: "Charts",
});
/** The slow checks wait for a pause in the editing. */
const REVIEW_AFTER_MS = 900;

export class Inspector {
  /** @param {import("../scenario.js").Scenario} scenario @param {import("../draw/draw.js").Editor} editor @param {AbortSignal} signal */
  constructor(scenario, editor, signal) {
    this.scenario = scenario;
    this.editor = editor;
    this.tab = "Battle";
    /** The folds that are open. @type {Set<string>} */
    this.opened = new Set();
    /** @type {{ faults: Fault[], warnings: Fault[] }} */
    this.problems = { faults: [], warnings: [] };
    this.isRedrawing = false;
    this.isPressed = false;
    this.isDue = false;
    this.list = html("ul", { class: "problems" });
    this.tabs = html("div", { class: "tabs", role: "tablist" });
    this.body = html("div", { class: "forms" });
    this.root = html(
      "section",
      { class: "inspector", onpointerdown: () => (this.isPressed = true) },
      this.list,
      this.tabs,
      this.body,
    );
    // A press on a button sends the field that it leaves. The button must outlast the press.
    const release = () => setTimeout(() => ((this.isPressed = false), this.isDue && this.show()));
    for (const name of ["pointerup", "pointercancel", "change"]) addEventListener(name, release, { signal });
    let timer = 0;
    scenario.follow(() => {
      const { faults } = scenario.view;
      this.problems = { faults, warnings: faults.length ? [] : this.problems.warnings };
      this.show();
      clearTimeout(timer);
      if (!faults.length) timer = window.setTimeout(() => signal.aborted || this.review(), REVIEW_AFTER_MS);
    }, signal);
  }

  async review() {
    const { revision } = this.scenario.view;
    const problems = await this.scenario.ask("review");
    if (revision !== this.scenario.view.revision || JSON.stringify(problems) === JSON.stringify(this.problems)) return;
    this.problems = problems;
    this.editor.showFaults();
    this.show();
  }

  /** @returns {Tabs} */
  get forms() {
    const { system } = this.scenario.view;
    return system === "men-of-iron" ? MEN_OF_IRON : system ? OTHER_SYSTEMS : { File: textForm };
  }

  /** Makes the forms afresh, and keeps the user's place in them. */
  show() {
    this.isDue = this.isPressed;
    if (this.isPressed) return;
    const { forms, body } = this;
    if (!forms[this.tab]) [this.tab] = Object.keys(forms);
    const tab = (/** @type {string} */ name) =>
      html(
        "button",
        { type: "button", role: "tab", "aria-selected": name === this.tab, onclick: () => this.open(name) },
        name,
      );
    fill(this.tabs, Object.keys(forms).map(tab));
    /** @param {string} kind */
    const entry = (kind) => (/** @type {Fault} */ it) =>
      html(
        "li",
        {},
        html(
          "button",
          { type: "button", class: `problem ${kind}`, onclick: () => this.visit(it) },
          worded(sentence(it.message, it.help)),
        ),
      );
    fill(this.list, this.problems.faults.map(entry("fault")), this.problems.warnings.map(entry("warning")));

    const [held, { scrollTop }] = [document.activeElement, body];
    this.isRedrawing = true;
    fill(body, ...forms[this.tab](new Form(this)));
    this.isRedrawing = false;
    body.scrollTop = scrollTop;
    const again = held instanceof HTMLElement && held.dataset.field && this.find("field", held.dataset.field);
    if (!again) return;
    again.focus({ preventScroll: true });
    if (
      again !== held &&
      "selectionStart" in held &&
      held.selectionStart !== null &&
      (again instanceof HTMLInputElement || again instanceof HTMLTextAreaElement)
    ) {
      const { value, selectionStart, selectionEnd, dataset } = /** @type {HTMLInputElement} */ (held);
      if (dataset.typed || again.form) again.value = value;
      if (dataset.typed) again.dataset.typed = "yes";
      again.setSelectionRange(selectionStart, selectionEnd);
    }
  }

  /** @param {string} kind @param {string} key */
  find(kind, key) {
    return [.../** @type {NodeListOf<HTMLElement>} */ (this.body.querySelectorAll(`[data-${kind}]`))].find(
      (it) => it.dataset[kind] === key,
    );
  }

  /** @param {string} tab */
  open(tab) {
    this.tab = tab;
    this.isPressed = false;
    this.show();
    this.body.scrollTop = 0;
  }

  /** @param {Fault} fault */
  visit({ path, hexes }) {
    if (hexes.length && this.editor.board.grid) this.editor.board.view.reveal(this.editor.board.centre(hexes[0]));
    if (path.length) this.reveal(path);
    else this.open("File");
  }

  /** Opens the forms at a value, or as near it as they go. @param {import("../scenario.js").Path} path */
  reveal(path) {
    const leading = path.map((_, place) => keyOf(path.slice(0, path.length - place)));
    leading.forEach((key) => this.opened.add(key));
    for (let depth = 1; depth < path.length; depth++) this.opened.add(keyOf([...path.slice(0, depth), "#more"]));
    this.open(this.forms === MEN_OF_IRON ? (TAB_OF[path[0]] ?? "Battle") : "Values");
    const nearest = leading.map((key) => this.find("field", key) ?? this.find("fold", key)).find(Boolean);
    nearest?.scrollIntoView({ block: "center" });
    nearest?.focus({ preventScroll: true });
  }
}
