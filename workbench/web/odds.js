// The win rate of the battle as it stands, narrowing as its games are played.

import { fill, html, percent } from "../../reports/web/dom.js";
import { Refusal, worded } from "./server.js";
import { botChooser } from "./shell.js";

/**
 * @typedef {{ rate: number, low: number, high: number }} Rate
 * @typedef {{ games: number, of: number, done: boolean, rates: Rate[] }} Rates
 * @typedef {Rates & { change: { delta: number, low: number, high: number } | null, headline: string, warnings: string[], caveats: string[] }} Estimate
 * @typedef {import("../../reports/web/board.js").Stage["sides"]} Sides
 */

/** Each side's share from its own end, with its 95% interval. @param {Sides} sides @param {Rate[]} rates */
export function rateBar(sides, rates) {
  const figure = (/** @type {number} */ side) =>
    html(
      "div",
      { "--side": sides[side].colour },
      html("span", {}, sides[side].name),
      html("b", {}, percent(rates[side].rate)),
      html("small", {}, `${percent(rates[side].low)} to ${percent(rates[side].high)}`),
    );
  const [first, second] = rates;
  const look = {
    "--first": sides[0].colour,
    "--second": sides[1].colour,
    "--a": first.rate,
    "--b": second.rate,
    "--low": first.low,
    "--high": first.high,
  };
  return [html("div", { class: "rates" }, figure(0), figure(1)), html("div", { class: "bar", ...look }, html("div"))];
}

/** @param {string[]} warnings */
export const warningsOf = (warnings) =>
  warnings.map((warning) => html("p", { class: "warning" }, html("b", {}, "Warning: "), warning));

/** @param {Sides} sides @param {Estimate} estimate */
function changeOf(sides, { change }) {
  if (!change) return html("p", { class: "change" }, "Edit the battle to see the change.");
  const points = (/** @type {number} */ share) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
  const isClear = change.low > 0 || change.high < 0;
  const look = { class: isClear ? "change clear" : "change", "--side": sides[Number(change.delta < 0)].colour };
  const figures = ` (${points(change.low)} to ${points(change.high)})${isClear ? "" : ", which may be chance"}`;
  return html(
    "p",
    look,
    `Since the last save: ${sides[0].name} `,
    html("b", {}, `${points(change.delta)} points`),
    figures,
  );
}

/** @param {import("./scenario.js").Scenario} scenario @param {AbortSignal} signal */
export function oddsPanel(scenario, signal) {
  const [head, body, caveats] = [html("header"), html("div", { class: "estimate" }), html("div")];
  const [count, basis] = [html("span"), html("summary")];
  const root = html(
    "section",
    { class: "odds", "aria-label": "Live odds" },
    head,
    body,
    html("details", {}, basis, caveats),
  );
  let [asked, offered] = ["", ""];

  /** @param {string} text */
  function say(text) {
    fill(body, html("p", { class: "hint" }, worded(text)));
    count.textContent = "";
    root.dataset.state = "none";
  }

  async function run() {
    const { revision, faults, stage, bots, options } = scenario.view;
    const own = [revision, scenario.bot].join();
    if (own === asked) return;
    asked = own;
    if (offered !== bots.join())
      fill(head, html("h2", {}, "Who wins"), count, bots.length > 0 && botChooser(scenario, run));
    offered = bots.join();
    if (faults.length || !stage) return say("The odds appear once the battle can be played.");
    root.dataset.state = "stale";
    try {
      for (let isDone = false; !isDone;) {
        /** @type {Estimate | null} */
        const estimate = await scenario.ask("odds", { revision, bot: scenario.bot });
        if (!estimate || asked !== own || signal.aborted) return;
        isDone = estimate.done;
        Object.assign(root.dataset, { state: isDone ? "done" : "playing", games: estimate.games });
        count.textContent = `${estimate.games.toLocaleString("en")}${isDone ? "" : ` of ${estimate.of.toLocaleString("en")}`} games`;
        fill(
          body,
          rateBar(stage.sides, estimate.rates),
          changeOf(stage.sides, estimate),
          html("p", { class: "headline" }, estimate.headline),
          warningsOf(estimate.warnings),
        );
        const names = scenario.view.offered.filter(({ id }) => options.includes(id)).map(({ name }) => name);
        basis.textContent = `Bots' play${names.length ? `, with ${names.join(" and ")}` : ""}${estimate.caveats.length > 1 ? ", on partly assumed values" : ""}`;
        fill(
          caveats,
          estimate.caveats.map((caveat) => html("p", {}, caveat)),
        );
      }
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (asked === own) say(refusal.message);
    }
  }

  scenario.follow(run, signal);
  return root;
}
