// Special rules, modifiers and options.

import { html } from "../../../reports/web/dom.js";
import { valuesForm } from "./charts.js";
import { USUAL_CONDITION, condition, optionalCondition } from "./conditions.js";
import { Form, adder, idOf, named, oclock, words } from "./form.js";
import { MECHANISMS, TRIGGERS } from "./mechanisms.js";

/** @typedef {import("../scenario.js").Path} Path */
/** @typedef {import("./mechanisms.js").Parameter} Parameter */

const USUAL_MODIFIER = { roll: "fire", drm: -1 };

/** @param {Form} form @param {Path} rule @param {Parameter} parameter */
function parameterField(form, rule, [key, label, kind]) {
  const [path, blank] = [[...rule, key], `${kind}`.endsWith("?") ? "None" : undefined];
  /** @param {import("./form.js").Choices} choices */
  const choice = (choices) => () => form.choice(path, label, choices, { blank });
  const fields = {
    side: choice(form.sides),
    battle: choice(form.battles),
    prize: choice(named(["king", "baggage"])),
    direction: choice(oclock([12, 2, 4, 6, 8, 10])),
    terrain: choice(form.terrains(false)),
    hexside: choice(form.terrains(true)),
    hex: () => form.hexes(path, label, { one: true }),
    hexes: () => form.hexes(path, label, { blank }),
    text: () => form.text(path, label, { wide: true }),
    numbers: () => form.several(path, label),
    types: () => form.some(path, label, form.types),
    sides: () => form.some(path, label, form.sides),
    yes: () => form.flag(path, label, true),
    no: () => form.flag(path, label),
  };
  return fields[/** @type {"side"} */ (`${kind}`.replace("?", ""))]?.() ?? form.number(path, label, { blank });
}

/** Values to start from, for the fields that must have one. @param {Form} form @param {Parameter[]} parameters */
function startingValues(form, parameters) {
  const hex = form.at(["map", "from"]);
  const usual = {
    side: form.sides[0][0],
    battle: form.battles.at(-1)?.[0],
    prize: "baggage",
    direction: 12,
    hex,
    hexes: "",
    text: "",
    numbers: [2, 4, 6],
  };
  return Object.fromEntries(
    parameters.map(([key, , kind]) => [key, typeof kind === "number" ? kind : usual[/** @type {"hex"} */ (kind)]]),
  );
}

/** @param {Form} form @param {Path} path */
function trigger(form, path) {
  const rule = form.at(path);
  const chosen = rule.when ? "when" : (rule.trigger ?? "always");
  const [, ...parameters] = Object.hasOwn(TRIGGERS, chosen) ? TRIGGERS[chosen] : [""];
  /** @param {unknown} id */
  function change(id) {
    const [, ...wanted] = TRIGGERS[`${id}`];
    const gone = Object.fromEntries(
      ["trigger", "when", ...parameters.map(([key]) => key)].map((key) => [key, undefined]),
    );
    form.scenario.set(path, {
      ...rule,
      ...gone,
      ...(id === "when" ? { when: USUAL_CONDITION } : { trigger: id }),
      ...startingValues(form, wanted),
    });
  }
  const chooser = form.chooser(
    Object.entries(TRIGGERS).map(([id, [name]]) => [id, name]),
    chosen,
    change,
  );
  return [
    form.field([...path, "trigger"], "It may enter", chooser, { wide: true }),
    ...parameters.map((it) => parameterField(form, path, it)),
  ];
}

/** @param {Form} form @param {Path} path */
function ruleFold(form, path) {
  const rule = form.at(path);
  const [name, about, ...parameters] = Object.hasOwn(MECHANISMS, rule.mechanism)
    ? MECHANISMS[rule.mechanism]
    : ["", ""];
  const body = () => [
    about && form.hint(about),
    form.fields(
      parameters.map((it) => parameterField(form, path, it)),
      rule.mechanism === "reinforcements" && trigger(form, path),
    ),
    rule.when && [html("h4", {}, "Once"), condition(form, [...path, "when"])],
    rule.influences && valuesForm(form, [...path, "influences"]).flat(),
    modifiers(form, [...path, "modifiers"]),
    form.fields(form.prose([...path, "about"], "About")),
  ];
  return form.fold(path, words(path[path.length - 1]), body, { removes: "this rule", note: rule.about ?? name });
}

/** @param {Form} form @param {Path} list */
function modifiers(form, list) {
  /** @param {Path} path */
  const fold = (path) => {
    const [{ name, roll, drm }, when] = [form.at(path), (/** @type {string} */ key) => [...path, "when", key]];
    /** @type {import("./form.js").Choices} */
    const order = [
      [false, "In order"],
      [true, "Disordered"],
    ];
    const any = { blank: "Any" };
    const body = () => [
      form.fields(
        form.choice([...path, "roll"], "Roll", named(["fire", "shock", "continuity"])),
        form.number([...path, "drm"], "DRM"),
        form.choice(when("side"), "For the side", form.sides, any),
        form.choice(when("battle"), "For the Battle", form.battles, any),
      ),
      roll !== "continuity" &&
        form.fold([...path, "when"], "Only in some fights", () => [
          form.fields(
            form.some(when("types"), "By these types", form.types),
            form.hexes(when("from"), "From these hexes", any),
            form.choice(when("disordered"), "Attacker or firer", order, any),
            form.choice(when("target_disordered"), "Target", order, any),
            form.choice(when("target_side"), "Against the side", form.sides, any),
            form.choice(when("target_battle"), "Against the Battle", form.battles, any),
            form.some(when("target_types"), "Against these types", form.types),
            form.hexes(when("target_in"), "Into these hexes", any),
            form.some(when("aspect"), "Striking its", named(["front", "flank", "rear"])),
            form.some(when("across"), "Across", form.terrains(true)),
            form.some(when("target_beside"), "The target is beside", form.terrains(true)),
            roll === "fire"
              ? form.several(when("range"), "Least and greatest range", any)
              : form.choice(
                  when("charge"),
                  "Table",
                  [
                    [false, "Shock"],
                    [true, "Charge"],
                  ],
                  any,
                ),
          ),
        ]),
      optionalCondition(form, [...path, "while"], "While"),
      form.fields(form.text([...path, "name"], "Name in the log", { wide: true })),
    ];
    return form.fold(path, `${drm > 0 ? "+" : ""}${drm} to ${roll}`, body, { removes: "this modifier", note: name });
  };
  return [...form.items(list).map(fold), form.appender(list, "A modifier to a roll", USUAL_MODIFIER)];
}

/** @param {Form} form @param {Path} table */
function rules(form, table) {
  const ids = form.ids(table);
  /** @param {unknown} mechanism */
  function add(mechanism) {
    const id = `${mechanism}`;
    if (id === "modifier") return form.add([...table, idOf(id, ids)], { modifiers: [USUAL_MODIFIER] });
    const [, , ...parameters] = MECHANISMS[id];
    const more = {
      "changes-sides": { when: USUAL_CONDITION },
      watch: { terrain: "woods" },
      prize: { name: "Baggage" },
    }[id];
    return form.add([...table, idOf(id === "battle-flight" ? "flight" : id, ids)], {
      mechanism,
      ...startingValues(form, parameters),
      ...more,
    });
  }
  /** @type {import("./form.js").Choices} */
  const choices = [
    ["modifier", "A modifier to a roll"],
    ...Object.entries(MECHANISMS).map(([id, [name]]) => /** @type {[string, string]} */ ([id, name])),
  ];
  const chooser = form.chooser(choices, undefined, (id) => id && add(id), "Add a special rule…");
  chooser.ariaLabel = "Add a special rule";
  return [...ids.map((id) => ruleFold(form, [...table, id])), html("div", { class: "adder" }, chooser)];
}

/** @param {Form} form */
export function rulesForm(form) {
  return [form.hint("Special rules are in force in every game."), rules(form, ["rules"])];
}

/** Switches options on for the odds and for games. The file is not changed. @param {Form} form */
export function switchesForm({ scenario }) {
  const { offered, options } = scenario.view;
  const boxes = offered.map(({ id, name, about }) => {
    const toggle = () =>
      scenario.change("choose", {
        options: options.includes(id) ? options.filter((it) => it !== id) : [...options, id],
      });
    return html(
      "label",
      { class: "flag", title: about },
      html("input", { type: "checkbox", checked: options.includes(id), onchange: toggle }),
      name === id ? words(id) : name,
    );
  });
  const hint = boxes.length
    ? "These count in the odds, the questions and the games. The map shows the battle without them."
    : "This battle has no options yet.";
  return [
    html(
      "section",
      {},
      html("h3", {}, "Switched on"),
      html("p", { class: "hint" }, hint),
      html("div", { class: "switches" }, boxes),
    ),
  ];
}

/** @param {Form} form */
export function optionsForm(form) {
  const ids = form.ids(["options"]);
  /** @param {string} id */
  const fold = (id) => {
    const at = (/** @type {string} */ key) => ["options", id, key];
    /** @type {import("./form.js").Choices} */
    const others = form.scenario.view.offered.filter((it) => it.id !== id).map((it) => [it.id, it.name]);
    const body = () => [
      form.fields(
        form.text(at("name"), "Name"),
        form.choice(at("favours"), "Said to favour", [...form.sides, ["even", "Neither"]], { blank: "Not said" }),
        form.prose(at("about"), "About"),
      ),
      html("h4", {}, "It changes"),
      settings(form, at("set")),
      modifiers(form, at("modifiers")),
      rules(form, at("rules")),
      form.at(at("deployments")) &&
        form.fold(at("deployments"), "Deployments", () => valuesForm(form, at("deployments"))),
      form.fold(
        ["options", id],
        "Removals, and other options",
        () => [
          form.fields(
            form.several(at("remove"), "Paths that it removes", { blank: "None" }),
            others.length > 0 &&
              ["includes", "requires", "excludes"].map((key) => form.some(at(key), `It ${key}`, others)),
          ),
        ],
        { part: "more" },
      ),
    ];
    return form.fold(["options", id], form.at(at("name")) ?? words(id), body, {
      removes: "this option",
      note: form.at(at("about")),
    });
  };
  const stock = form
    .ids(["charts", "options"])
    .map((id) => /** @type {[string, string]} */ ([id, form.at(["charts", "options", id, "name"]) ?? words(id)]));
  return [
    ...switchesForm(form),
    form.section(
      "The options",
      ids.map(fold),
      adder("Name of a new option", (name) => form.add(["options", idOf(name, ids)], { name })),
      stock.length > 0 && form.fields(form.some(["offers"], "Offered from the charts", stock)),
    ),
  ];
}

/** The values that an option sets. @param {Form} form @param {Path} table */
function settings(form, table) {
  const known = new Map(
    form.sides.flatMap(([side, name]) => [
      [`sides.${side}.flight_level`, `Flight Level of ${name}`],
      [`sides.${side}.seizure_counters`, `Seizure counters of ${name}`],
    ]),
  );
  for (const { name, path = [] } of form.scenario.view.armies?.roster.groups ?? []) {
    for (const key of ["activation", "range", "charisma"])
      if (form.at([...path, "leader"])) known.set([...path, "leader", key].join("."), `${words(key)} of ${name}`);
  }
  const add = (/** @type {string} */ path) => form.scenario.set([...table, path], form.at(path.split(".")) ?? 0);
  const chooser = form.chooser(
    [...known].filter(([path]) => form.at([...table, path]) === undefined),
    undefined,
    (path) => path && add(`${path}`),
    "Set a value…",
  );
  chooser.ariaLabel = "Set a value";
  /** @param {string} key */
  const field = (key) => {
    const path = [...table, key];
    if (form.at(path) instanceof Object)
      return form.fold(path, key, () => valuesForm(form, path), { removes: "this setting" });
    const read =
      typeof form.at(path) === "string"
        ? String
        : (/** @type {string} */ text) => ({ true: true, false: false })[text] ?? Form.numeric(text);
    return html(
      "div",
      { class: "row" },
      form.field(path, known.get(key) ?? key, form.box(path, read, {}), {}),
      form.remover(path, "this setting"),
    );
  };
  return [
    ...form.ids(table).map(field),
    html("div", { class: "adder" }, chooser),
    adder("Or any other, by its path", add, { key: `${table}` }),
  ];
}
