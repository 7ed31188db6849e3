// Fields that are bound to the scenario's values, each with its standing and its faults.

import { capital, html, iconButton } from "../../../reports/web/dom.js";
import { keyOf } from "../scenario.js";
import { sentence, worded } from "../server.js";

/**
 * @typedef {import("../scenario.js").Path} Path
 * @typedef {import("../../../reports/web/dom.js").Children} Children
 * @typedef {[value: string | number | boolean, name: string][]} Choices
 * @typedef {{ blank?: string, wide?: boolean }} Look `blank` says what leaving it out means.
 */

const STANDINGS = /** @type {Record<string, string>} */ ({
  assumed: "Assumed: this value is ours",
  partial: "Partial: the source fixes only part of it",
  calibrated: "Calibrated: changed after seeing results",
  reported: "Reported: seen in players' accounts",
});
const BIN = "M6 1h4v1h4v2H2V2h4zM3 5h10l-1 10H4z";
const HEX = "M4.3 1.5h7.4L15.5 8l-3.8 6.5H4.3L.5 8zM5.3 3.3 2.6 8l2.7 4.7h5.4L13.4 8l-2.7-4.7z";

/** An id as words. @param {string | number} id */
export const words = (id) =>
  capital(
    `${id}`
      .replace(/[-_]/g, " ")
      .replace(/\bdrm\b/, "DRM")
      .replace("men at arms", "men-at-arms"),
  );

/** @param {(string | number)[]} ids @returns {Choices} */
export const named = (ids) => ids.map((id) => [id, words(id)]);

/** @param {number[]} hours @returns {Choices} */
export const oclock = (hours) => hours.map((hour) => [hour, `${hour} o'clock`]);

/** An id for a name, unlike any that is taken. @param {string} name @param {string[]} taken */
export function idOf(name, taken) {
  const stem =
    name
      .normalize("NFD")
      .toLowerCase()
      .replace(/\p{M}|['’]/gu, "")
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/^[-\d]+|-$/g, "")
      .slice(0, 48) || "new";
  let id = stem;
  for (let number = 2; taken.includes(id); number++) id = `${stem}-${number}`;
  return id;
}

/** Asks for the name of something new. @param {string} label @param {(name: string) => unknown} add @param {{ key?: string, more?: Children }} look `key` tells it from others of the same label. */
export function adder(label, add, { key = label, more } = {}) {
  const input = html("input", { required: true, placeholder: label, "aria-label": label, "data-field": key });
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const name = input.value.trim();
    input.value = "";
    add(name);
  }
  return html("form", { class: "adder", onsubmit: submit }, input, more, html("button", {}, "Add"));
}

/** What every field of one showing of the forms shares. */
export class Form {
  /** @param {import("./inspector.js").Inspector} inspector */
  constructor(inspector) {
    this.inspector = inspector;
    this.scenario = inspector.scenario;
    this.standings = new Map(this.scenario.view.standings.map(([path, standing]) => [keyOf(path), standing]));
  }

  /** @param {Path} path */
  at(path) {
    return this.scenario.at(path);
  }

  /** The keys of a table. @param {Path} path */
  ids(path) {
    return Object.keys(this.at(path) instanceof Object ? this.at(path) : {});
  }

  /** The path of each entry of a list. @param {Path} path @returns {Path[]} */
  items(path) {
    return Array.isArray(this.at(path)) ? [...this.at(path).keys()].map((place) => [...path, place]) : [];
  }

  /** @returns {Choices} */
  get sides() {
    return this.ids(["sides"]).map((id) => [id, this.at(["sides", id, "name"]) ?? words(id)]);
  }

  /** @returns {Choices} */
  get battles() {
    const { armies, stage } = this.scenario.view;
    return (armies?.roster.groups ?? []).map(({ name, side, path = [] }) => [
      `${path.at(-3)}.${path.at(-1)}`,
      `${name} (${side === null ? "neutral" : stage?.sides[side].name})`,
    ]);
  }

  /** @returns {Choices} */
  get types() {
    return this.scenario.view.types.map(({ id, name }) => [id, capital(name)]);
  }

  /** @param {boolean} hexside @returns {Choices} */
  terrains(hexside) {
    return (this.scenario.view.stage?.map?.paints ?? [])
      .filter((paint) => paint.hexside === hexside)
      .map(({ id, name }) => [id, capital(name)]);
  }

  /** The faults and warnings of one value, or with `within`, of all under it too. @param {Path} path */
  problems(path, within = false) {
    const { faults, warnings } = this.inspector.problems;
    const isHere = (/** @type {typeof faults[0]} */ it) =>
      keyOf(within ? it.path.slice(0, path.length) : it.path) === keyOf(path);
    const note = (/** @type {string} */ kind) => (/** @type {typeof faults[0]} */ it) =>
      html("p", { class: `problem ${kind}` }, worded(sentence(it.message, it.help)));
    return [...faults.filter(isHere).map(note("fault")), ...warnings.filter(isHere).map(note("warning"))];
  }

  /** The dot on a value that is not from the source. Pressing it says that the value is the printed one. @param {Path} path */
  mark(path) {
    const standing = this.standings.get(keyOf(path));
    const title = standing && `${STANDINGS[standing]}. Type the printed value, or press here if it is this one.`;
    return (
      standing &&
      html("button", {
        type: "button",
        class: `mark ${standing}`,
        title,
        "aria-label": title,
        tabindex: -1,
        onclick: () => this.scenario.set(path, this.at(path)),
      })
    );
  }

  /** @param {Path} path @param {string} label @param {HTMLElement} control @param {Look} look @param {Children} [beside] */
  field(path, label, control, { wide }, beside) {
    const problems = this.problems(path, true);
    control.dataset.field = keyOf(path);
    control.setAttribute("aria-label", label);
    control.setAttribute("aria-invalid", `${problems.some((problem) => problem.matches(".fault"))}`);
    control.classList.toggle("unsure", this.standings.has(keyOf(path)));
    return html(
      "div",
      { class: wide || problems.length ? "field wide" : "field" },
      html("span", {}, label, this.mark(path)),
      html("div", {}, control, beside),
      problems,
    );
  }

  /**
   * A box that sends what was typed when it is left. Typing the same value again counts, as that makes it `source`.
   * @param {Path} path @param {(text: string) => unknown} read @param {Look} look @param {"input" | "textarea"} tag
   */
  box(path, read, { blank }, tag = "input") {
    const value = this.at(path);
    const box = html(tag, { placeholder: blank, spellcheck: "false", autocomplete: "off" });
    box.value = Array.isArray(value)
      ? value.join(", ")
      : value instanceof Object
        ? JSON.stringify(value)
        : `${value ?? ""}`;
    const send = () => {
      if (!box.dataset.typed || this.inspector.isRedrawing) return;
      delete box.dataset.typed;
      this.scenario.set(path, box.value.trim() === "" ? undefined : read(box.value.trim()));
    };
    box.addEventListener("input", () => (box.dataset.typed = "yes"));
    box.addEventListener("blur", send);
    box.addEventListener(
      "keydown",
      (event) => /** @type {KeyboardEvent} */ (event).key === "Enter" && (event.preventDefault(), send()),
    );
    return box;
  }

  /** @param {Path} path @param {string} label @param {Look} look */
  text(path, label, look = {}) {
    return this.field(path, label, this.box(path, String, look), look);
  }

  /** @param {Path} path @param {string} label */
  prose(path, label) {
    return this.field(path, label, this.box(path, String, {}, "textarea"), { wide: true });
  }

  /** What is not a number is sent as text, for the reader to accept (`closed`) or to explain. @param {string} text */
  static numeric(text) {
    const number = Number(text.replace("−", "-"));
    return Number.isFinite(number) ? number : text;
  }

  /** @param {Path} path @param {string} label @param {Look} look */
  number(path, label, look = {}) {
    return this.field(path, label, this.box(path, Form.numeric, look), look);
  }

  /** A list, typed with commas. @param {Path} path @param {string} label @param {Look} look */
  several(path, label, look = {}) {
    return this.field(
      path,
      label,
      this.box(
        path,
        (text) =>
          text
            .split(/\s*,\s*/)
            .filter(Boolean)
            .map(Form.numeric),
        look,
      ),
      { wide: true },
    );
  }

  /** @param {Path} path @param {string} label @param {Look & { one?: boolean }} look */
  hexes(path, label, look = {}) {
    const pick = iconButton(HEX, `Choose on the map: ${label}`, {
      onclick: () => this.inspector.editor.pick(path, label, Boolean(look.one)),
    });
    return this.field(path, label, this.box(path, String, look), { wide: !look.one }, pick);
  }

  /** @param {Choices} choices @param {unknown} value @param {(value: Choices[0][0] | undefined) => unknown} choose @param {string} [blank] */
  chooser(choices, value, choose, blank) {
    // A Battle may be written without its side. Any other stranger is shown as it is written.
    const found = choices.findIndex(([id]) => id === value || `${id}`.endsWith(`.${value}`));
    /** @type {[Choices[0][0] | undefined, string][]} */
    const all = [...choices];
    if (found < 0 && value !== undefined) all.push([undefined, `${value}`]);
    if (blank !== undefined || value === undefined) all.push([undefined, blank ?? "Choose…"]);
    const chosen = found < 0 ? choices.length : found;
    const select = html(
      "select",
      { onchange: () => choose(all[select.selectedIndex][0]) },
      all.map(([, name], place) => html("option", { selected: place === chosen }, name)),
    );
    return select;
  }

  /** @param {Path} path @param {string} label @param {Choices} choices @param {Look} look */
  choice(path, label, choices, look = {}) {
    return this.field(
      path,
      label,
      this.chooser(choices, this.at(path), (value) => this.scenario.set(path, value), look.blank),
      look,
    );
  }

  /** Any of some choices, as a list. None leaves the key out. @param {Path} path @param {string} label @param {Choices} choices */
  some(path, label, choices) {
    const chosen = [this.at(path) ?? []].flat().flatMap((it) => (it instanceof Object ? Object.keys(it) : it));
    /** @param {Choices[0][0]} id */
    const toggle = (id) => {
      const list = chosen.includes(id) ? chosen.filter((it) => it !== id) : [...chosen, id];
      this.scenario.set(path, list.length ? list : undefined);
    };
    const all = [...choices, ...named(chosen.filter((id) => !choices.some(([known]) => known === id)))];
    const chips = all.map(([id, name]) =>
      html("button", { type: "button", "aria-pressed": chosen.includes(id), onclick: () => toggle(id) }, name),
    );
    return this.field(path, label, html("div", { class: "chips", role: "group" }, chips), { wide: true });
  }

  /** @param {Path} path @param {boolean} usual */
  tick(path, usual = false) {
    const box = html("input", {
      type: "checkbox",
      checked: this.at(path) ?? usual,
      "data-field": keyOf(path),
      onchange: () => this.scenario.set(path, box.checked),
    });
    return box;
  }

  /** @param {Path} path @param {string} label @param {boolean} usual */
  flag(path, label, usual = false) {
    return html(
      "div",
      { class: "field ticked" },
      html("label", { class: "flag" }, this.tick(path, usual), label, this.mark(path)),
      this.problems(path),
    );
  }

  /** @param {Children[]} fields */
  fields(...fields) {
    return html("div", { class: "fields" }, ...fields);
  }

  /** @param {Path} path @param {string} what */
  remover(path, what) {
    return iconButton(BIN, `Remove ${what}`, {
      class: "icon quiet",
      onclick: (event) => (event.preventDefault(), this.scenario.set(path, undefined)),
    });
  }

  /** Adds to a list, and opens the new entry. @param {Path} path @param {string} label @param {unknown} value */
  appender(path, label, value) {
    return html(
      "button",
      { type: "button", class: "link", onclick: () => this.add([...path, this.items(path).length], value) },
      `+ ${label}`,
    );
  }

  /** @param {Path} path @param {unknown} value */
  add(path, value) {
    this.inspector.opened.add(keyOf(path));
    return this.scenario.set(path, value);
  }

  /**
   * A part that folds away. What is in it is made only while it is open.
   * @param {Path} path @param {Children} title @param {() => Children[]} body @param {{ removes?: string, note?: string, colour?: string, part?: string }} look `part` tells apart two folds of one table.
   */
  fold(path, title, body, { removes, note, colour, part } = {}) {
    const [key, { opened }] = [keyOf(part ? [...path, `#${part}`] : path), this.inspector];
    const inside = () => html("div", {}, part ? [] : this.problems(path), ...body());
    const hasFault = !part && this.problems(path, true).some((problem) => problem.matches(".fault"));
    const summary = html(
      "summary",
      {},
      html("span", {}, html("b", {}, title), note && html("small", {}, note)),
      hasFault && html("em", {}, "Fault"),
      removes && this.remover(path, removes),
    );
    const fold = html(
      "details",
      { open: opened.has(key), "data-fold": keyOf(path), "--side": colour ?? "var(--ink)" },
      summary,
      opened.has(key) && inside(),
    );
    fold.addEventListener("toggle", () => {
      if (fold.open && fold.children.length === 1) fold.append(inside());
      if (fold.open) opened.add(key);
      else opened.delete(key);
    });
    return fold;
  }

  /** @param {string} title @param {Children[]} body */
  section(title, ...body) {
    return html("section", {}, html("h3", {}, title), ...body);
  }

  /** @param {string} text */
  hint(text) {
    return html("p", { class: "hint" }, text);
  }
}
