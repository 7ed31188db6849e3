// What every screen of a scenario has: its name, the tabs, saving and undo, and word of edits made outside.

import { capital, fill, html, iconButton } from "../../reports/web/dom.js";
import { linkTo, onKey } from "./address.js";
import { Refusal, notify } from "./server.js";

/** @typedef {import("./scenario.js").Scenario} Scenario */

const LOOK_EVERY_MS = 1500;

/** @param {Scenario} scenario @param {string} screen @param {AbortSignal} signal */
export function shell(scenario, screen, signal) {
  const [title, state, banner] = [
    html("h1"),
    html("span", { class: "state" }),
    html("div", { class: "banner", role: "alert" }),
  ];
  const undo = iconButton("M6 2v3h3.5a4.5 4.5 0 0 1 0 9H5v-2h4.5a2.5 2.5 0 0 0 0-5H6v3L1 6z", "Undo (Ctrl+Z)", {
    onclick: () => scenario.change("undo"),
  });
  const redo = iconButton(
    "M10 2v3H6.5a4.5 4.5 0 0 0 0 9H11v-2H6.5a2.5 2.5 0 0 1 0-5H10v3l5-4z",
    "Redo (Ctrl+Shift+Z)",
    { onclick: () => scenario.change("redo") },
  );
  const save = html(
    "button",
    { type: "button", class: "primary", title: "Ctrl+S", onclick: () => scenario.change("save") },
    "Save",
  );
  const tab = (/** @type {string} */ name) =>
    html(
      "a",
      {
        href: linkTo({ file: scenario.view.file, screen: name }),
        "aria-current": name === screen ? "page" : undefined,
      },
      capital(name),
    );

  scenario.follow(() => {
    const { name, file, unsaved, canUndo, canRedo } = scenario.view;
    document.title = `${unsaved ? "• " : ""}${name} · Vaward`;
    title.textContent = name;
    title.title = file;
    state.textContent = unsaved ? "Unsaved changes" : "Saved";
    undo.disabled = !canUndo;
    redo.disabled = !canRedo;
    save.disabled = !unsaved;
    fill(banner, conflict(scenario));
  }, signal);
  watchDisk(scenario, signal);
  onKey((event) => {
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (name && (event.ctrlKey || event.metaKey) && screen === "draw") (event.preventDefault(), scenario.change(name));
  }, signal);
  /** @param {KeyboardEvent} event */
  function saveKey(event) {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    // Leaving a field is what sends what was typed in it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    scenario.change("save");
  }
  addEventListener("keydown", saveKey, { signal });

  const home = html("a", { class: "brand", href: "#", title: "All battles" }, "Vaward");
  const tabs = html("nav", {}, ["draw", "ask", "watch", "play"].map(tab));
  return [
    html("header", { class: "top" }, html("div", {}, home, title), tabs, html("div", {}, state, undo, redo, save)),
    banner,
  ];
}

/** @param {Scenario} scenario */
function conflict(scenario) {
  const { conflicts } = scenario.view;
  /** @param {boolean} mine */
  async function settle(mine) {
    const copies = await scenario.ask("settle", { mine });
    await scenario.change("look");
    notify(`The other version is kept as ${copies.join(" and ")}.`, "news", html("span"));
  }
  return (
    conflicts.length > 0 && [
      html(
        "p",
        {},
        html("b", {}, `${conflicts.join(" and ")} has been changed outside the workbench, and here too. `),
        "Which will you go on with? The other is kept as a file beside it.",
      ),
      html("button", { type: "button", onclick: () => settle(true) }, "Keep my changes"),
      html("button", { type: "button", onclick: () => settle(false) }, "Take the file's"),
    ]
  );
}

/** @param {Scenario} scenario @param {AbortSignal} signal */
async function watchDisk(scenario, signal) {
  let told = "";
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    if (signal.aborted || document.hidden || scenario.waiting) continue;
    try {
      await scenario.change("look");
      told = "";
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (told !== refusal.message) notify((told = refusal.message), "refusal");
    }
  }
}

/** What a screen that needs a playable scenario shows in its place. @param {Scenario} scenario */
export function unplayable({ view }) {
  const count = view.faults.length;
  const link = html(
    "a",
    { href: linkTo({ file: view.file }) },
    count === 1 ? "Mend its fault" : `Mend its ${count} faults`,
  );
  return count > 0 && html("p", { class: "empty" }, "This battle cannot be played yet. ", link, " first.");
}

/** @param {Scenario} scenario @param {() => void} [changed] */
export function botChooser(scenario, changed) {
  const options = scenario.view.bots.map((bot) => html("option", { selected: bot === scenario.bot }, bot));
  const select = html(
    "select",
    { "aria-label": "Bot", onchange: () => ((scenario.chosenBot = select.value), changed?.()) },
    options,
  );
  return select;
}
