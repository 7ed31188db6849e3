// Shows the screen that the address names.

import { fill } from "../../reports/web/dom.js";
import { addressKeys, goTo } from "./address.js";
import { askScreen } from "./ask.js";
import { drawScreen } from "./draw/draw.js";
import { homeScreen } from "./home.js";
import { playScreen } from "./play/play.js";
import { Scenario } from "./scenario.js";
import { shell } from "./shell.js";
import { watchScreen } from "./watch.js";

/** @type {Record<string, (scenario: Scenario, signal: AbortSignal) => HTMLElement>} */
const SCREENS = { draw: drawScreen, ask: askScreen, watch: watchScreen, play: playScreen };

/** @type {Scenario | undefined} */
let scenario;
/** Ends all that the present screen is doing. */
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [keys, page] = [addressKeys(), /** @type {HTMLElement} */ (document.getElementById("page"))];
  const file = keys.get("file");
  if (!file) {
    scenario = undefined;
    return fill(page, await homeScreen(signal));
  }
  try {
    if (scenario?.view.file !== file) scenario = await Scenario.open(file);
  } catch (refusal) {
    goTo({});
    throw refusal;
  }
  const name = Object.keys(SCREENS).find((it) => it === keys.get("screen")) ?? "draw";
  if (!signal.aborted) fill(page, shell(scenario, name, signal), SCREENS[name](scenario, signal));
}

addEventListener("hashchange", show);
show();
