// The charts, and a plain form for any table of values.

import { html } from "../../../reports/web/dom.js";
import { keyOf } from "../scenario.js";
import { COUNTER_VALUES } from "./armies.js";
import { Form, adder, idOf, named, words } from "./form.js";

/** @typedef {import("../scenario.js").Path} Path */
/** @typedef {import("./form.js").Choices} Choices */
/** @typedef {[key: string | number, heading: string, kind?: "flag" | Choices]} Column */

const HARMS = named(["none", "disordered-or-retreat", "disordered", "disordered-and-retreat", "retired", "eliminated"]);
const FIRE_RESULTS = named(["none", "disordered", "unhorsed", "retreat", "retired", "eliminated"]);

/** Every value under a path, whatever it is. @param {Form} form @param {Path} path @param {string[]} but @returns {import("./form.js").Children[]} */
export function valuesForm(form, path, but = []) {
  const entries = Array.isArray(form.at(path))
    ? form.items(path)
    : form
        .ids(path)
        .filter((key) => !but.includes(key))
        .map((key) => [...path, key]);
  const isNested = (/** @type {Path} */ at) =>
    form.at(at) instanceof Object &&
    (!Array.isArray(form.at(at)) || form.at(at).some((/** @type {unknown} */ it) => it instanceof Object));
  const label = (/** @type {Path} */ at) =>
    words(typeof at.at(-1) === "number" ? (form.at([...at, "id"]) ?? Number(at.at(-1)) + 1) : `${at.at(-1)}`);
  /** @param {Path} at */
  const field = (at) => {
    const value = form.at(at);
    if (Array.isArray(value)) return form.several(at, label(at));
    if (typeof value === "boolean") return form.flag(at, label(at));
    return typeof value === "number"
      ? form.number(at, label(at))
      : form.text(at, label(at), { wide: value.length > 18 });
  };
  return [
    form.fields(entries.filter((at) => !isNested(at)).map(field)),
    entries.filter(isNested).map((at) => form.fold(at, label(at), () => valuesForm(form, at))),
  ];
}

/** @param {Form} form @param {[path: Path, heading: string][]} rows @param {Column[]} columns @param {(path: Path) => import("./form.js").Children} [last] */
function grid(form, rows, columns, last) {
  /** @param {Path} row @param {string} heading @param {Column} column */
  const cell = (row, heading, [key, name, kind]) => {
    const path = [...row, key];
    const control =
      kind === "flag"
        ? form.tick(path)
        : kind
          ? form.chooser(kind, form.at(path) ?? "none", (value) => form.scenario.set(path, value))
          : form.box(path, Form.numeric, {});
    Object.assign(control, {
      ariaLabel: `${heading}: ${name}`,
      ariaInvalid: `${form.problems(path).length > 0}`,
    }).dataset.field = keyOf(path);
    control.classList.toggle("unsure", form.standings.has(keyOf(path)));
    return html("td", { class: typeof form.at(path) === "string" ? "worded" : "" }, control, form.mark(path));
  };
  const head = html(
    "tr",
    {},
    html("td"),
    columns.map(([, heading]) => html("th", {}, heading)),
  );
  const body = rows.map(([path, heading]) =>
    html(
      "tr",
      {},
      html("th", {}, heading),
      columns.map((column) => cell(path, heading, column)),
      last && html("td", {}, last(path)),
    ),
  );
  return [
    html("div", { class: "grid" }, html("table", {}, html("thead", {}, head), html("tbody", {}, body))),
    ...rows.flatMap(([path]) => form.problems(path, true)),
  ];
}

/** A table of results, for a target in order and for one Disordered. @param {Form} form @param {Path} path @param {string} title @param {Column[]} columns */
function results(form, path, title, columns) {
  /** @param {string} state */
  const part = (state) => {
    const rows = form.items([...path, state]);
    const next = { ...form.at(rows[rows.length - 1]), from: (form.at([...rows[rows.length - 1], "from"]) ?? 0) + 1 };
    const table = grid(
      form,
      rows.map((row, place) => [row, `${place + 1}`]),
      [["from", "From roll"], ...columns],
      (row) => form.remover(row, "this row"),
    );
    return [
      html("h4", {}, state === "in_order" ? "Against a unit in order" : "Against a Disordered unit"),
      ...table,
      form.appender([...path, state], "A row", next),
    ];
  };
  return form.fold(path, title, () => [part("in_order"), part("disordered")]);
}

/** The user's own types or terrain. @param {Form} form @param {string} chart @param {Choices} builtIn @param {string} what */
function ownEntries(form, chart, builtIn, what) {
  const ids = form.ids(["charts", chart]);
  const own = ids.filter((id) => form.at(["charts", chart, id, "like"]) !== undefined);
  const likes = builtIn.filter(([id]) => !own.includes(`${id}`));
  /** @param {string} id */
  const fold = (id) => {
    const at = (/** @type {string} */ key) => ["charts", chart, id, key];
    const numbers =
      chart === "units"
        ? COUNTER_VALUES
        : { foot: "Cost for foot", mounted: "Cost for horse", shock: "Shock DRM", fire: "Fire DRM" };
    const flags =
      chart === "units"
        ? { all_round: "No flank or rear" }
        : { blocks_sight: "Blocks sight", no_charge: "No Charge", no_attack: "No attack across" };
    const like = (/** @type {string} */ key) => form.at(["charts", chart, form.at(at("like")), key]);
    const body = () => [
      form.fields(
        form.text(at("name"), "Name"),
        form.choice(at("like"), "Like", likes),
        chart === "units" && form.text(at("letters"), "Letters"),
        Object.entries(numbers).map(([key, label]) => form.number(at(key), label, { blank: `${like(key) ?? 0}` })),
        Object.entries(flags).map(([key, label]) => form.flag(at(key), label, Boolean(like(key)))),
      ),
    ];
    return form.fold(["charts", chart, id], form.at(at("name")) ?? words(id), body, {
      removes: `this ${what}`,
      note: `like ${words(form.at(at("like"))).toLowerCase()}`,
    });
  };
  const like = html(
    "select",
    { "aria-label": `What the new ${what} is like` },
    likes.map(([id, name]) =>
      html("option", { value: id, selected: id === "infantry" || id === "woods" }, `like ${name.toLowerCase()}`),
    ),
  );
  return [
    ...own.map(fold),
    adder(`New ${what}`, (name) => form.add(["charts", chart, idOf(name, ids)], { like: like.value, name }), {
      more: like,
    }),
  ];
}

/** @param {Form} form */
export function chartsForm(form) {
  /** @param {string[]} table @returns {[Path, string][]} */
  const rows = (...table) =>
    form
      .ids(["charts", ...table])
      .filter((id) => !form.at(["charts", ...table, id, "like"]))
      .map((id) => [["charts", ...table, id], words(id)]);
  const letters = form.scenario.view.types.map((type) => type.letters);
  /** @type {Column[]} */
  const blows = [
    ["attacker", "Attacker", HARMS],
    ["defender", "Defender", HARMS],
    ["continues", "Continue", "flag"],
  ];
  /** @type {Column[]} */
  const counters = [
    ["movement", "Move"],
    ["disordered_movement", "Dis."],
    ["defence", "Defence"],
    ["disordered_defence", "Dis."],
    ["flight_points", "FP"],
  ];
  /** @type {Column[]} */
  const terrain = [
    ["foot", "Foot"],
    ["mounted", "Horse"],
    ["shock", "Shock"],
    ["fire", "Fire"],
    ["blocks_sight", "Blocks sight", "flag"],
    ["no_charge", "No Charge", "flag"],
    ["no_attack", "No attack", "flag"],
  ];
  return [
    html(
      "p",
      { class: "hint legend" },
      html("i", { class: "mark assumed" }),
      "is ours. If you own the game, type the printed value over it, or press the dot if ours is right.",
    ),
    form.problems(["charts"]),
    form.fold(["charts", "units"], "Counters", () => [grid(form, rows("units"), counters)]),
    form.fold(["charts", "terrain"], "Terrain effects", () => [grid(form, rows("terrain"), terrain)]),
    form.fold(["charts", "fire"], "Fire", () => [
      ...valuesForm(form, ["charts", "fire"], ["ranges", "at_foot", "at_horse"]),
      form.fold(["charts", "fire", "ranges"], "DRM at each range", () => [
        grid(
          form,
          rows("fire", "ranges"),
          Array.from({ length: 10 }, (_, place) => [place, `${place + 1}`]),
        ),
      ]),
      results(form, ["charts", "fire", "at_foot"], "Results against foot", [["result", "Result", FIRE_RESULTS]]),
      results(form, ["charts", "fire", "at_horse"], "Results against horse", [["result", "Result", FIRE_RESULTS]]),
    ]),
    form.fold(["charts", "shock"], "Shock and Charge", () => [
      ...valuesForm(form, ["charts", "shock"], ["matrix", "results", "charge_results"]),
      form.fold(["charts", "shock", "matrix"], "Weapons matrix", () => [
        form.hint("A row for each attacker."),
        grid(
          form,
          rows("shock", "matrix"),
          letters.map((it) => [it, it]),
        ),
      ]),
      results(form, ["charts", "shock", "results"], "Shock results", blows),
      results(form, ["charts", "shock", "charge_results"], "Charge results", blows),
    ]),
    valuesForm(form, ["charts"], ["units", "terrain", "fire", "shock", "options"])[1],
    form.section("Your own unit types", ownEntries(form, "units", form.types, "type")),
    form.section(
      "Your own terrain",
      ownEntries(form, "terrain", [...form.terrains(false), ...form.terrains(true)], "terrain"),
    ),
  ];
}
