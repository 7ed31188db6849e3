// One question put to the player: what is lit on the board, and the buttons beside it.

import { capital, html, percent, svg } from "../../../reports/web/dom.js";
import { distance, toward } from "../../../reports/web/geometry.js";
import { labelOf, wordsOf } from "./prompts.js";

/** @typedef {import("../../../reports/web/geometry.js").Point} Point */
/** @typedef {import("./prompts.js").Choice} Choice */
/** @typedef {{ at: Point, reach: number, place: number }} Spot A tap within `reach` of it makes the choice at `place`. */

/** Questions whose choices are always buttons, even if they can be tapped on the board too. */
const BUTTONED = [
  "free-activation",
  "continuation",
  "seize",
  "activate-ally",
  "fire",
  "attack",
  "counter-charge",
  "into-the-breach",
];

export class Prompt {
  /**
   * @param {import("./table.js").Table} table @param {import("./prompts.js").Question} question
   * @param {string} [standard] The Battle whose Standard is being moved.
   */
  constructor(table, question, standard) {
    this.table = table;
    this.board = table.board;
    this.question = question;
    this.standard = standard;
    /** @type {Spot[]} */
    this.spots = [];
    /** @type {SVGElement[]} */
    this.marks = [];
    /** @type {SVGElement[]} */
    this.arrows = [];
    /** @type {Map<number, HTMLElement>} */
    this.buttons = new Map();
    this.subject = this.hexOf(question.about.unit);
    question.choices.forEach((choice, place) => this.offer(choice, place));
  }

  get grid() {
    return /** @type {NonNullable<Prompt["board"]["grid"]>} */ (this.board.grid);
  }

  /** @param {number | undefined} unit */
  hexOf(unit) {
    return unit === undefined ? undefined : (this.board.states[unit][2] ?? undefined);
  }

  /** @param {number} hex @param {number} place @param {string} kind */
  light(hex, place, kind) {
    this.spots.push({ at: this.grid.centre(hex), reach: 26, place });
    this.marks.push(svg("path", { class: `lit ${kind}`, "data-choice": place, d: this.grid.outlines([hex], 0.94) }));
  }

  /** @param {Choice} choice @param {number} place */
  offer(choice, place) {
    const { question, about, side } = this.question;
    const isStandard = choice.action === "move-standard";
    if (this.standard)
      return isStandard && choice.battle === this.standard ? this.light(Number(choice.hex), place, "open") : undefined;
    const target = this.hexOf(choice.unit);
    if (choice.facing) {
      const at = toward(this.grid.centre(Number(about.hex)), choice.facing, 40);
      this.spots.push({ at, reach: 20, place });
      return this.arrows.push(
        svg("path", {
          class: "arrow",
          "data-choice": place,
          d: "M0-12 12 7H-12z",
          transform: `translate(${at}) rotate(${30 * choice.facing})`,
        }),
      );
    }
    if (choice.hexes) {
      const side = choice.hexes.map(Number);
      const [one, other] = this.grid.ends(side);
      this.spots.push({ at: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2], reach: 16, place });
      return this.arrows.push(svg("path", { class: "lit side", "data-choice": place, d: this.grid.sides([side]) }));
    }
    if (choice.hex && !choice.attack && !isStandard) return this.light(Number(choice.hex), place, "open");
    if (target !== undefined)
      this.light(target, place, this.board.states[choice.unit ?? 0][1] === side ? "own" : "enemy");
    if (choice.battle && (!choice.action || choice.action === "battle") && !choice.counter)
      this.table.hexesOf(choice.battle).forEach((hex) => this.light(hex, place, "own"));
    const isRepeat =
      isStandard &&
      this.question.choices[place - 1]?.action === choice.action &&
      this.question.choices[place - 1].battle === choice.battle;
    if (!isRepeat && (target === undefined || BUTTONED.includes(question)))
      this.buttons.set(place, this.button(choice, place));
  }

  /** @param {Choice} choice @param {number} place */
  button(choice, place) {
    const { table } = this;
    const [, , declines, agrees] = wordsOf(this.question, table.names);
    const label = choice.yes ? agrees : Object.keys(choice).length ? labelOf(choice, table.names) : declines;
    const onclick = () => (choice.action === "move-standard" ? table.prompt(choice.battle) : table.choose(place));
    const rolls = choice.odds?.map((roll) => this.odds(roll, choice.odds?.length !== 1));
    const isMain = choice.action === "battle" || choice.chance !== undefined || choice.counter || choice.yes;
    const unled =
      choice.odds?.length === 0 && html("small", {}, "Levy attack only together with a unit that is not levy.");
    return html(
      "button",
      { type: "button", class: rolls ? "attack" : isMain ? "main" : "", "data-choice": place, onclick },
      html("b", {}, label),
      rolls,
      unled,
    );
  }

  /** @param {NonNullable<Choice["odds"]>[0]} roll @param {boolean} isNamed */
  odds({ defender, attackers, odds: { drm, drms, results } }, isNamed) {
    const signed = (/** @type {number} */ value) => `${value < 0 ? "−" : "+"}${Math.abs(value)}`;
    const reasons = drms.length
      ? `${signed(drm)} to the die: ${drms.map((it) => `${it.name} ${signed(it.drm)}`).join(", ")}`
      : "No modifiers";
    const about = [
      isNamed && `Against ${this.table.names.unit(defender)}`,
      attackers > 1 && `${attackers} attackers together`,
      reasons,
    ]
      .filter(Boolean)
      .join(". ");
    const tone = (/** @type {string} */ result) =>
      result === "no effect" ? "none" : result.startsWith("attacker") ? "bad" : "good";
    const lines = results.map(({ result, chance }) =>
      html(
        "span",
        { class: `chance-line ${tone(result)}`, "--share": chance },
        html("i", {}, percent(chance)),
        capital(result),
      ),
    );
    return html("span", { class: "roll" }, html("small", {}, about), lines);
  }

  /** The choice that a tap makes, if any. @param {Point} point */
  choiceAt(point) {
    const near = this.spots.filter(({ at, reach }) => distance(at, point) < reach);
    return near.sort((a, b) => distance(a.at, point) - distance(b.at, point)).at(0)?.place;
  }

  /** Where the unit that is being faced will stand, and the unit that is asked about. */
  highlights() {
    const { question, about } = this.question;
    const hexes = [this.subject, question === "facing" ? Number(about.hex) : undefined].flatMap((hex) => hex ?? []);
    return svg("path", { class: "chosen", d: this.grid.outlines(new Set(hexes)) });
  }

  panel() {
    const { table, question } = this;
    const [title, hint] = this.standard
      ? [`Move the Standard of ${table.names.battle(this.standard)}`, "Choose a lit hex."]
      : wordsOf(question, table.names);
    const all = [...this.buttons.values()];
    if (this.standard) all.push(html("button", { type: "button", onclick: () => table.prompt() }, "Cancel"));
    if (question.question === "facing")
      all.push(
        html(
          "button",
          { type: "button", "data-choice": 0, onclick: () => table.choose(0) },
          html("b", {}, `Face ${question.choices[0].facing} o'clock`),
        ),
      );
    const rank = (/** @type {HTMLElement} */ button) => Number(!button.className);
    return [
      html("h2", {}, title),
      hint && html("p", { class: "hint" }, hint),
      html(
        "div",
        { class: "choices" },
        all.sort((a, b) => rank(a) - rank(b)),
      ),
    ];
  }
}
