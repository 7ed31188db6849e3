// Conditions, and victory.

import { capital, html } from "../../../reports/web/dom.js";
import { adder, idOf, words } from "./form.js";

/** @typedef {import("./form.js").Form} Form */
/** @typedef {import("../scenario.js").Path} Path */

const KINDS = {
  activations: "So many activations are played",
  holds: "A side holds some hexes",
  reaches: "Troops reach some hexes",
  leader_lost: "A leader is dead",
  engaged: "A Battle has fought",
  flight_points: "A side has so many Flight Points",
  die: "A die is so much or less",
  all: "All of these hold",
  any: "Any of these holds",
  not: "This does not hold",
};
export const USUAL_CONDITION = { activations: 20 };

/** @param {Form} form @param {Path} path @param {string} [removes] @returns {HTMLElement} */
export function condition(form, path, removes) {
  const [old, at] = [form.at(path) ?? {}, (/** @type {string} */ key) => [...path, key]];
  const kind = Object.keys(KINDS).find((key) => old[key] !== undefined);
  /** @param {unknown} key */
  function change(key) {
    // A victory's conditions are most often about its own side.
    const [side, battle] = [
      old.side ?? form.at([...path.slice(0, 2), "side"]) ?? form.sides[0][0],
      form.battles[0]?.[0],
    ];
    const [parts, hexes] = [
      old.all ?? old.any ?? [kind ? old : USUAL_CONDITION],
      old.holds ?? old.reaches ?? form.ids(["map", "areas"]).at(-1) ?? "",
    ];
    const fresh = {
      activations: USUAL_CONDITION,
      holds: { holds: hexes, side },
      reaches: { reaches: hexes, side },
      leader_lost: { leader_lost: battle },
      engaged: { engaged: battle },
    };
    const others = {
      flight_points: { flight_points: 10, side },
      die: { die: 0 },
      all: { all: parts },
      any: { any: parts },
      not: { not: parts[0] },
    };
    form.scenario.set(path, { ...fresh, ...others }[/** @type {"die"} */ (key)]);
  }
  const chooser = form.chooser(Object.entries(KINDS), kind, change);
  chooser.ariaLabel = "Condition";
  const side = () => form.choice(at("side"), "Side", form.sides);
  /** @type {Record<string, () => import("./form.js").Children[]>} */
  const bodies = {
    activations: () => [
      form.number(at("activations"), "Activations"),
      form.choice(at("side"), "Played by", form.sides, { blank: "Both sides" }),
    ],
    holds: () => [
      form.hexes(at("holds"), "Hexes to hold"),
      side(),
      form.number(at("count"), "How many", { blank: "All" }),
    ],
    reaches: () => [
      form.hexes(at("reaches"), "Hexes to reach"),
      whoReaches(form, path),
      old.leader === undefined && form.number(at("count"), "How many", { blank: "1" }),
    ],
    leader_lost: () => [form.choice(at("leader_lost"), "The leader of", form.battles, { wide: true })],
    engaged: () => [form.choice(at("engaged"), "Battle", form.battles, { wide: true })],
    flight_points: () => [form.number(at("flight_points"), "Flight Points"), side()],
    die: () => [form.number(at("die"), "At most, on 0 to 9")],
  };
  const parts =
    kind === "all" || kind === "any"
      ? [
          ...form.items(at(kind)).map((part) => condition(form, part, "this part")),
          form.appender(at(kind), "Another part", USUAL_CONDITION),
        ]
      : [];
  return html(
    "div",
    { class: "clause" },
    html("div", { class: "row" }, chooser, removes && form.remover(path, removes)),
    form.problems(path),
    kind && bodies[kind] && form.fields(...bodies[kind]()),
    kind === "not" && condition(form, at("not")),
    parts,
  );
}

/** @param {Form} form @param {Path} path */
function whoReaches(form, path) {
  const old = form.at(path);
  /** @param {string} key @param {import("./form.js").Choices} choices @param {string} what @returns {import("./form.js").Choices} */
  const of = (key, choices, what) => choices.map(([id, name]) => [`${key}=${id}`, `${what} of ${name}`]);
  const key = ["leader", "battle", "side"].find((it) => old[it] !== undefined);
  /** @param {unknown} chosen */
  function choose(chosen) {
    const [who, id] = `${chosen}`.split("=");
    form.scenario.set(path, { reaches: old.reaches, [who]: id, count: who === "leader" ? undefined : old.count });
  }
  const choices = [
    ...of("side", form.sides, "Units"),
    ...of("battle", form.battles, "Units"),
    ...of("leader", form.battles, "The leader"),
  ];
  return form.field([...path, key ?? "side"], "Who", form.chooser(choices, key && `${key}=${old[key]}`, choose), {});
}

/** @param {Form} form @param {Path} path @param {string} label */
export function optionalCondition(form, path, label) {
  if (form.at(path) !== undefined) return [html("h4", {}, label), condition(form, path, "this condition")];
  return [
    html(
      "button",
      { type: "button", class: "link", onclick: () => form.scenario.set(path, USUAL_CONDITION) },
      `+ ${label}…`,
    ),
  ];
}

/** @param {Form} form */
export function victoryForm(form) {
  const { victories, stage } = form.scenario.view;
  const ids = form.ids(["victory"]);
  /** @param {string} id */
  const fold = (id) => {
    const [path, worded] = [["victory", id], Object.hasOwn(victories, id) ? victories[id] : undefined];
    const side = worded && stage?.sides[worded.side];
    const body = () => [
      form.fields(form.choice([...path, "side"], "A win for", form.sides, { wide: true })),
      html("h4", {}, "As soon as"),
      condition(form, [...path, "when"]),
      form.fields(form.text([...path, "about"], "About", { wide: true })),
    ];
    return form.fold(path, words(id), body, {
      removes: "this victory condition",
      colour: side?.colour,
      note: worded && capital(`a win for ${side?.name} once ${worded.when}.`),
    });
  };
  return [
    form.hint("A side wins when the other fails a Loss Check, or as soon as one of its own conditions holds."),
    ids.map(fold),
    adder("Name of a new victory condition", (name) =>
      form.add(["victory", idOf(name, ids)], { side: form.sides[0][0], when: USUAL_CONDITION }),
    ),
  ];
}
