// One of the games behind the odds, in the player that reports have.

import { fill, html, iconButton } from "../../reports/web/dom.js";
import { Player } from "../../reports/web/replay.js";
import { addressKeys, goTo, onKey } from "./address.js";
import { warningsOf } from "./odds.js";
import { notify } from "./server.js";
import { botChooser, unplayable } from "./shell.js";

/** @param {import("./scenario.js").Scenario} scenario @param {AbortSignal} signal */
export function watchScreen(scenario, signal) {
  const keys = addressKeys();
  const game = Math.max(Math.floor(Number(keys.get("game"))) || 0, 0);
  scenario.chosenBot = keys.get("bot") ?? scenario.chosenBot;
  const open = (/** @type {number} */ number) =>
    goTo({ file: scenario.view.file, screen: "watch", game: number, bot: scenario.bot });
  const number = html("input", {
    type: "number",
    min: 0,
    value: game,
    "aria-label": "Game",
    onchange: () => open(Number(number.value)),
  });
  const copyLink = () =>
    navigator.clipboard
      .writeText(location.href)
      .then(() => notify("A link to this step is copied. It works while this workbench runs."));
  const about = html("span", { class: "about" });
  const bar = html(
    "div",
    { class: "toolbar" },
    html("b", {}, "Game"),
    iconButton("M11 2v12L3 8z", "Previous game", { disabled: game === 0, onclick: () => open(game - 1) }),
    number,
    iconButton("M5 2v12l8-6z", "Next game", { onclick: () => open(game + 1) }),
    botChooser(scenario, () => open(game)),
    about,
    html("button", { type: "button", onclick: copyLink }, "Copy link"),
  );
  const body = html("div", { class: "watching" });
  /** @type {Player | undefined} */
  let player;
  onKey((event) => player?.press(event), signal);
  scenario.follow(async () => {
    if (scenario.view.faults.length) return fill(body, unplayable(scenario));
    const games = await scenario.ask("watch", { game, bot: scenario.bot });
    if (signal.aborted) return;
    const root = html("div", { class: "player" });
    about.textContent = games.replays[0].about.replace(/^Game \d+: a/, "A");
    fill(body, warningsOf(games.warnings), root);
    player = new Player(root, games);
  }, signal);
  return html("main", { class: "watch" }, bar, body);
}
