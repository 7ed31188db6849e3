// The first screen: the folder's battles, and the ways to start another.

import { fill, html } from "../../reports/web/dom.js";
import { goTo, linkTo } from "./address.js";
import { Refusal, call } from "./server.js";

const SYSTEMS = /** @type {Record<string, string>} */ ({
  "men-of-iron": "Men of Iron",
  "coat-of-steel": "A Coat of Steel",
  dbr: "DBR amendments",
});

/** @param {AbortSignal} signal */
export async function homeScreen(signal) {
  document.title = "Vaward";
  /** @type {{ folder: string, files: { file: string, name: string, unsaved: boolean }[] }} */
  const { folder, files } = await call("files");
  const own = files.map(({ file, name, unsaved }) =>
    html(
      "a",
      { class: "tile", href: linkTo({ file }) },
      html("b", {}, name),
      html("span", {}, file),
      unsaved && html("em", {}, "Unsaved changes"),
    ),
  );
  const bundled = html("div", { class: "tiles" });
  call("bundled").then((/** @type {{ id: string, name: string, system: string, about: string }[]} */ battles) => {
    const copy = async (/** @type {string} */ id) => goTo({ file: await call("copy", { id }) });
    const tiles = battles.map(({ id, name, system, about }) =>
      html(
        "button",
        { class: "tile", type: "button", onclick: () => copy(id) },
        html("small", {}, SYSTEMS[system]),
        html("b", {}, name),
        html("span", {}, about),
      ),
    );
    if (!signal.aborted) fill(bundled, tiles);
  });
  return html(
    "main",
    { class: "home" },
    html(
      "header",
      {},
      html("p", { class: "brand" }, "Vaward"),
      html("h1", {}, "The workbench"),
      html("p", {}, "Draw a battle, see its odds move, watch it and play it."),
    ),
    html("h2", {}, "Your battles"),
    html(
      "p",
      { class: "hint" },
      own.length ? "In " : "There are none yet in ",
      html("code", {}, folder),
      ". ",
      importer(),
    ),
    html("div", { class: "tiles" }, own),
    html("h2", {}, "A new battle"),
    blankForm(),
    html("h2", {}, "Or start from one of ours"),
    html(
      "p",
      { class: "hint" },
      "You get a copy to edit. Their maps, ratings and charts are partly reconstructed, and each such value is marked.",
    ),
    bundled,
  );
}

function blankForm() {
  /** @param {string} label @param {string} name @param {import("../../reports/web/dom.js").Attributes} attributes */
  const field = (label, name, attributes) =>
    html(
      "label",
      { class: `field ${name}` },
      html("span", {}, label),
      html("input", { name, required: true, ...attributes }),
    );
  /** @param {SubmitEvent} event */
  async function create(event) {
    event.preventDefault();
    const { name, first, second, columns, rows } = Object.fromEntries(new FormData(form).entries());
    goTo({
      file: await call("create", {
        blank: { name, sides: [first, second], columns: Number(columns), rows: Number(rows) },
      }),
    });
  }
  const size = { type: "number", min: 4, max: 64 };
  const form = html(
    "form",
    { class: "blank", onsubmit: create },
    field("Name", "name", { placeholder: "The Crossing" }),
    field("First side", "first", { value: "Red" }),
    field("Second side", "second", { value: "Blue" }),
    field("Columns", "columns", { ...size, value: 16 }),
    field("Rows", "rows", { ...size, value: 12 }),
    html("button", { class: "primary" }, "Start drawing"),
  );
  return form;
}

function importer() {
  async function send() {
    const files = [...(input.files ?? [])];
    const large = files.find((file) => file.size > 2 ** 20);
    if (large)
      throw new Refusal({
        problem: `${large.name} is over the limit of 1 MiB`,
        help: "check that it is the right file",
      });
    goTo({ file: await call("import", { files: files.map((file) => [file.name, file.size]) }, ...files) });
  }
  const input = html("input", { type: "file", multiple: true, accept: ".toml,.csv", hidden: true, onchange: send });
  const title = "Choose a scenario's TOML file, with any that it names. They are copied into the folder.";
  return [
    html(
      "button",
      { type: "button", class: "link", title, onclick: () => input.click() },
      "Bring in files from elsewhere…",
    ),
    input,
  ];
}
