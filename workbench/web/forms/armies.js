// Sides, Battles, leaders, units and orders.

import { html } from "../../../reports/web/dom.js";
import { hexName } from "../../../reports/web/geometry.js";
import { optionalCondition } from "./conditions.js";
import { adder, idOf, oclock, words } from "./form.js";

/** @typedef {import("./form.js").Form} Form */
/** @typedef {import("../scenario.js").Path} Path */

const FACINGS = oclock([1, 3, 5, 7, 9, 11]);
export const COUNTER_VALUES = {
  movement: "Movement",
  disordered_movement: "Disordered movement",
  defence: "Defence",
  disordered_defence: "Disordered defence",
  flight_points: "Flight Points",
};

/** @param {Form} form */
export function armiesForm(form) {
  const sides = form.sides.map(([id, name], place) =>
    side(form, ["sides", `${id}`], name, form.scenario.view.stage?.sides[place]?.colour),
  );
  const neutral = () => [
    form.hint("Battles that a rule may bring over to a side."),
    form.fields(form.choice(["neutral", "facing"], "Facing", FACINGS)),
    form.at(["neutral"]) && battles(form, ["neutral"]),
  ];
  return [form.problems(["sides"]), sides, form.fold(["neutral"], "Neutral Battles", neutral)];
}

/** @param {Form} form @param {Path} path @param {string} name @param {string} [colour] */
function side(form, path, name, colour) {
  const at = (/** @type {string} */ key) => [...path, key];
  return html(
    "section",
    { class: "side", "--side": colour, "aria-label": name },
    html("h3", {}, name),
    form.problems(path),
    form.fields(
      form.number(at("flight_level"), "Flight Level"),
      form.number(at("seizure_counters"), "Seizure counters", { blank: "0" }),
    ),
    battles(form, path),
    form.fold(
      path,
      "Name, edge and rules",
      () => [
        form.fields(
          form.text(at("name"), "Name"),
          form.choice(at("facing"), "Facing", FACINGS),
          form.hexes(at("edge"), "Its map edge"),
          form.flag(at("loss_check_die"), "Loss Checks add a die", true),
          form.flag(at("army_activation"), "Army Activation", true),
          form.flag(at("may_dismount"), "May dismount", true),
        ),
      ],
      { part: "more" },
    ),
  );
}

/** @param {Form} form @param {Path} army */
function battles(form, army) {
  const { armies } = form.scenario.view;
  const ids = form.ids([...army, "battles"]);
  /** @param {string} id */
  const fold = (id) => {
    const path = [...army, "battles", id];
    const group = armies?.roster.groups.findIndex((it) => `${it.path}` === `${path}`) ?? -1;
    const units = armies?.roster.members.filter((member) => member.group === group && member.number > 0).length;
    return form.fold(path, armies?.roster.groups[group]?.name ?? words(id), () => battle(form, path), {
      removes: "this Battle",
      note: `${units} unit${units === 1 ? "" : "s"}`,
    });
  };
  // He starts at his side's edge, to be dragged into place.
  const edge = form.scenario.list([...army, "edge"]);
  const hex = edge.length ? hexName(edge[Math.floor(edge.length / 3)]) : form.at(["map", "from"]);
  const add = (/** @type {string} */ name) =>
    form.add([...army, "battles", idOf(name, ids)], { leader: { name, hex, activation: 3, range: 4 } });
  return [...ids.map(fold), adder("Leader of a new Battle", add, { key: `${army}` })];
}

/** @param {Form} form @param {Path} path */
function battle(form, path) {
  const at = (/** @type {Path} */ ...keys) => [...path, ...keys];
  const leader = () =>
    form.fields(
      form.text(at("leader", "name"), "Leader"),
      form.hexes(at("leader", "hex"), "His hex", { one: true, blank: "Off the map" }),
      html(
        "div",
        { class: "thirds" },
        form.number(at("leader", "activation"), "Activation"),
        form.number(at("leader", "range"), "Range"),
        form.number(at("leader", "charisma"), "Charisma", { blank: "0" }),
      ),
      form.flag(at("leader", "overall"), "Overall commander"),
      form.flag(at("leader", "king"), "King"),
    );
  const appoint = html(
    "button",
    {
      type: "button",
      class: "link",
      onclick: () => form.scenario.set(at("leader"), { name: "Leader", activation: 3, range: 4 }),
    },
    "+ A leader",
  );
  return [
    form.problems(at("leader")),
    form.at(at("leader")) ? leader() : appoint,
    html("h4", {}, "Units"),
    form.items(at("units")).map((entry) => units(form, entry)),
    form.items(at("units")).length === 0 && form.hint("Put its units on the map with the Unit tool."),
    form.appender(at("units"), "Units that start off the map, or in a zone", { type: "infantry", count: 2 }),
    html("h4", {}, "Orders for the bot"),
    form.items(at("orders")).map((entry) => order(form, entry)),
    form.appender(at("orders"), "An order", { wait: true }),
    form.fold(
      path,
      "Standard, facing and Battle Flight",
      () => [
        form.fields(
          form.text(at("name"), "Name of the Battle", { blank: "Its leader's" }),
          form.choice(at("facing"), "Facing", FACINGS, { blank: "As its side" }),
          form.hexes(at("standard"), "Standard", { one: true, blank: "shared" }),
          form.number(at("battle_flight"), "Battle Flight number", { blank: "Over half" }),
          form.at(at("leader")) && [
            form.number(at("leader", "flight_points"), "Leader's Flight Points", { blank: "As the charts" }),
            form.number(at("leader", "replacements"), "Replacements", { blank: "Always" }),
          ],
          form.flag(at("army_activation"), "Moves with the army", true),
          form.flag(at("counts_flight_points"), "Its losses count", true),
        ),
        form.hint("A Standard is a hex, or shared, free (its player places it) or none."),
      ],
      { part: "more" },
    ),
  ];
}

/** One entry of a Battle's units. @param {Form} form @param {Path} path */
function units(form, path) {
  const [entry, at] = [form.at(path), (/** @type {string} */ key) => [...path, key]];
  const type = form.types.find(([id]) => id === entry.type)?.[1] ?? `${entry.type}`;
  const body = () => [
    form.fields(
      form.choice(at("type"), "Type", form.types),
      form.text(at("name"), "Name", { blank: "None" }),
      entry.zone === undefined && form.text(at("hexes"), "Hexes", { wide: true, blank: "Off the map" }),
      entry.hexes === undefined && form.hexes(at("zone"), "Zone in which their player sets them up", { blank: "None" }),
      form.number(at("count"), "Count", { blank: "One a hex" }),
      form.choice(at("facing"), "Facing", FACINGS, { blank: "As their Battle" }),
      entry.spare !== undefined && form.text(at("spare"), "Spare hexes", { wide: true }),
      Object.entries(COUNTER_VALUES).map(([key, label]) => form.number(at(key), label, { blank: "As the charts" })),
    ),
    form.fields(
      Object.entries({
        disordered: "Disordered",
        retired: "Retired",
        pavise: "Pavise",
        limbered: "Limbered",
        may_mount: "May mount",
        all_round: "No flank or rear",
      }).map(([key, label]) => form.flag(at(key), label)),
    ),
  ];
  const note = entry.hexes ?? `${entry.count} ${entry.zone === undefined ? "off the map" : "in a zone"}`;
  return form.fold(path, entry.name ?? type, body, { removes: "these units", note: `${note}` });
}

/** @param {Form} form @param {Path} path */
function order(form, path) {
  const kinds = {
    hold: ["Hold", ""],
    go_to: ["Go to", ""],
    attack: ["Attack", form.battles.find(([id]) => !`${id}`.startsWith(`${path[1]}.`))?.[0]],
    wait: ["Wait", true],
  };
  const kind = Object.keys(kinds).find((key) => form.at([...path, key]) !== undefined);
  const change = (/** @type {unknown} */ key) =>
    form.scenario.set(path, { [`${key}`]: kinds[/** @type {"hold"} */ (key)][1], until: form.at([...path, "until"]) });
  const chooser = form.chooser(
    Object.entries(kinds).map(([key, [name]]) => [key, `${name}`]),
    kind,
    change,
  );
  chooser.ariaLabel = "Order";
  return html(
    "div",
    { class: "clause" },
    html("div", { class: "row" }, chooser, form.remover(path, "this order")),
    form.problems(path),
    form.fields(
      kind === "attack"
        ? form.choice([...path, kind], "The enemy Battle", form.battles, { wide: true })
        : kind && kind !== "wait" && form.hexes([...path, kind], "Hexes"),
    ),
    optionalCondition(form, [...path, "until"], "Until"),
  );
}
