// The battle as a whole, and its map.

import { html } from "../../../reports/web/dom.js";
import { hexName } from "../../../reports/web/geometry.js";
import { named, oclock, words } from "./form.js";

/** @typedef {import("./form.js").Form} Form */

/** @param {Form} form */
export function battleForm(form) {
  const sides = form.sides.map(([id, name]) => ({ id: `${id}`, name }));
  const firstHex = hexName(form.inspector.editor.board.grid?.from.reduce((column, row) => column * 100 + row) ?? 101);
  return [
    form.fields(
      form.text(["name"], "Name", { wide: true }),
      form.prose(["about"], "About"),
      form.text(["date"], "Date"),
      form.text(["place"], "Place"),
      form.choice(["first"], "Who acts first", [...form.sides, ["roll", "Roll for it"]], { wide: true }),
      form.at(["first"]) === "roll" &&
        sides.map(({ id, name }) => form.number(["first_drm", id], `DRM for ${name}`, { blank: "0" })),
    ),
    form.section(
      "Map",
      form.problems(["map"]),
      form.fields(
        form.text(["map", "from"], "Top left hex"),
        form.text(["map", "to"], "Bottom right hex"),
        form.choice(["map", "low_columns"], "Lower columns", named(["even", "odd"])),
        form.choice(["map", "north"], "North", oclock([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]), {
          blank: "At the top",
        }),
        form.hexes(["map", "out_of_play"], "Out of play", { blank: "None" }),
        form.at(["map", "in_play"]) !== undefined && form.hexes(["map", "in_play"], "In play"),
      ),
      lists(form, "areas", "Areas"),
      lists(form, "hexes", "Terrain"),
      lists(form, "hexsides", "Hexsides"),
      lists(form, "roads", "Roads"),
      form.fold(["map", "labels"], "Place names", () => [
        form
          .items(["map", "labels"])
          .map((path) =>
            html(
              "div",
              { class: "row" },
              form.text([...path, "text"], "Name"),
              form.hexes([...path, "hex"], "Hex", { one: true }),
              form.remover(path, "this name"),
            ),
          ),
        form.appender(["map", "labels"], "A place name", { text: "Name", hex: firstHex }),
      ]),
    ),
    form.section(
      "More",
      form.fold(["start"], "A start in mid-game", () => [
        form.fields(
          sides.map(({ id, name }) =>
            form.number(["start", "sides", id, "flight_points"], `Flight Points of ${name}`, { blank: "0" }),
          ),
          form.number(["start", "clock"], "The clock"),
        ),
      ]),
      form.fold(["claims"], "What the source says", () => [
        form.fields(
          form.choice(["claims", "favours"], "It favours", [...form.sides, ["even", "Neither"]], { blank: "Not said" }),
          form.number(["claims", "minutes"], "Minutes to play"),
          form.prose(["claims", "balance"], "Its words on the balance"),
        ),
      ]),
    ),
    form.standings.size > 0 &&
      html(
        "p",
        { class: "hint legend" },
        html("i", { class: "mark assumed" }),
        "marks a value that is not known to be the printed one. Type the printed value over it, or press the dot if ours is right.",
      ),
  ];
}

/** A table of the map's lists, as the file words them. @param {Form} form @param {string} table @param {string} title */
function lists(form, table, title) {
  const ids = form.ids(["map", table]);
  /** @param {import("../scenario.js").Path} path @param {string} label @returns {HTMLElement[]} */
  const parts = (path, label) =>
    form.items(path).length
      ? form.items(path).flatMap((part) => parts(part, label))
      : [form.text(path, label, { wide: true })];
  const field = (/** @type {string} */ id) =>
    table === "areas" && !form.items(["map", table, id]).length
      ? [form.hexes(["map", table, id], words(id))]
      : parts(["map", table, id], words(id));
  return (
    ids.length > 0 &&
    form.fold(["map", table], title, () => [form.fields(ids.map(field))], {
      note: ids.map((id) => words(id).toLowerCase()).join(", "),
    })
  );
}
