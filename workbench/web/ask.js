// The longer questions: assess, balance and compare, with their reports.

import { capital, fill, html, percent } from "../../reports/web/dom.js";
import { linkTo } from "./address.js";
import { warningsOf } from "./odds.js";
import { ROOT, call, notify, sentence, worded } from "./server.js";
import { botChooser, unplayable } from "./shell.js";

/**
 * @typedef {import("./scenario.js").Scenario} Scenario
 * @typedef {{ rate: number, low: number, high: number }} Rate
 * @typedef {{ options: string[], set: string[], changes: string[], rough: boolean, confirmed: { games: number, sides: Record<string, Rate & { name: string, adjusted?: Rate }> } }} Proposal
 * @typedef {{ headline?: string, warnings: string[], caveats: string[], proposals: Proposal[] | null, hasReport: boolean, stopped?: true, refusal?: { problem: string, help: string } }} Outcome
 * @typedef {{ id: number, revision: number, note: string, done: number, expected: number, outcome: Outcome | null }} Job
 */

const QUESTIONS = [
  ["assess", "Assess", "All that you should know about this battle, on one page."],
  ["balance", "Balance", "The gentlest change that gets the odds you want."],
  ["compare-options", "Compare options", "What each optional rule is worth."],
  ["compare-with-saved", "Compare with the last save", "What your unsaved changes are worth."],
];
/** The games that a comparison gives each version. */
const GAMES = /** @type {Record<string, number>} */ ({ quick: 500, normal: 2000, thorough: 10000 });

/** @param {Scenario} scenario @param {AbortSignal} signal */
export function askScreen(scenario, signal) {
  const [questions, answer] = [html("div", { class: "questions" }), html("section", { class: "answer" })];
  const sides = scenario.view.stage?.sides ?? [];
  const side = html(
    "select",
    {},
    sides.map(({ id, name }) => html("option", { value: id }, name)),
  );
  const share = html("input", { type: "number", min: 1, max: 99, value: 50 });
  const slot = html("input", { placeholder: "such as 2h30m" });
  const effort = html(
    "select",
    {},
    Object.keys(GAMES).map((name) => html("option", { selected: name === "normal" }, name)),
  );
  /** @param {string} label @param {HTMLElement} control */
  const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);
  const settings = html(
    "div",
    { class: "fields" },
    field("Target for", side),
    field("% of decided games", share),
    field("Time at the table", slot),
    field("Effort", effort),
    field("Bot", botChooser(scenario)),
  );

  /** @param {string} kind */
  async function ask(kind) {
    const target = `${side.value}=${Number(share.value) / 100}`;
    await scenario.ask("ask", {
      asked: {
        kind,
        bot: scenario.bot,
        target,
        slot: slot.value || null,
        effort: effort.value,
        games: GAMES[effort.value],
      },
    });
    await poll();
  }

  let [timer, shown] = [0, ""];
  const [bar, note, count] = [html("progress"), html("p"), html("p", { class: "hint" })];
  async function poll() {
    /** @type {Job | null} */
    const job = await scenario.ask("job");
    clearTimeout(timer);
    if (signal.aborted) return;
    if (job && !job.outcome) {
      if (job.expected > job.done) Object.assign(bar, { max: job.expected, value: job.done });
      else bar.removeAttribute("value");
      note.textContent = job.note || "Playing…";
      count.textContent = `${job.done.toLocaleString("en")} games played`;
      timer = window.setTimeout(poll, 300);
    }
    const state = [job?.id, Boolean(job?.outcome), job?.outcome && job.revision === scenario.view.revision].join();
    if (state === shown) return;
    shown = state;
    if (!job)
      fill(
        answer,
        html("p", { class: "empty" }, "Choose a question. It is asked of the battle as it stands, saved or not."),
      );
    else if (job.outcome) fill(answer, outcomeOf(scenario, job, job.outcome));
    else
      fill(
        answer,
        html(
          "div",
          { class: "working" },
          note,
          bar,
          count,
          html("button", { type: "button", onclick: () => call("stop") }, "Stop"),
        ),
      );
  }

  scenario.follow(() => {
    const { offered, unsaved } = scenario.view;
    const isIdle = (/** @type {string} */ kind) =>
      (kind === "compare-options" && !offered.length) || (kind === "compare-with-saved" && !unsaved);
    const buttons = QUESTIONS.map(([kind, name, about]) =>
      html(
        "button",
        { type: "button", class: "tile", disabled: isIdle(kind), onclick: () => ask(kind) },
        html("b", {}, name),
        html("span", {}, about),
      ),
    );
    fill(questions, unplayable(scenario) || buttons);
    poll();
  }, signal);
  return html("main", { class: "ask" }, html("aside", {}, settings, questions), answer);
}

/** @param {Scenario} scenario @param {Job} job @param {Outcome} outcome */
function outcomeOf(scenario, job, { headline, warnings, caveats, proposals, hasReport, stopped, refusal }) {
  if (stopped) return html("p", { class: "empty" }, "Stopped.");
  if (refusal) return html("p", { class: "empty" }, worded(sentence(refusal.problem, refusal.help)));
  const [report, isCurrent] = [new URL(`report/${job.id}`, ROOT).href, job.revision === scenario.view.revision];
  const links = [
    html("a", { href: report, target: "_blank" }, "Open the report in a tab"),
    html("a", { href: report, download: "report.html" }, "Download it"),
  ];
  // A report leads with the same words.
  const words =
    !hasReport ? [html("p", { class: "verdict" }, headline), ...warningsOf(warnings)] : [];
  return [
    html(
      "div",
      { class: "findings" },
      words,
      !hasReport && caveats.map((caveat) => html("p", { class: "hint" }, caveat)),
      proposals?.map((proposal) => proposalOf(scenario, proposal, isCurrent)),
      html(
        "p",
        { class: "links" },
        !isCurrent && html("b", {}, "The battle has changed since this was asked."),
        hasReport && links,
      ),
    ),
    hasReport && html("iframe", { src: report, title: "Report", sandbox: "allow-scripts" }),
  ];
}

/** @param {Scenario} scenario @param {Proposal} proposal @param {boolean} isCurrent */
function proposalOf(scenario, { options, set, changes, rough, confirmed }, isCurrent) {
  const rates = Object.values(confirmed.sides).map(({ name, adjusted, ...plain }) => {
    const { rate, low, high } = adjusted ?? plain;
    return `${name} ${percent(rate)} (${percent(low)} to ${percent(high)})`;
  });
  async function apply() {
    await scenario.change("apply", { options, set });
    const switched = options.length
      ? " Its options are switched on here; at the table, tell the players to use them."
      : "";
    notify(
      `The change is made, but not saved.${switched}`,
      "news",
      html("a", { href: linkTo({ file: scenario.view.file }) }, "See the odds"),
    );
  }
  return html(
    "div",
    { class: "proposal" },
    html(
      "p",
      {},
      html("b", {}, capital(changes.join("; "))),
      html(
        "span",
        {},
        `${rates.join(", ")}, in ${confirmed.games.toLocaleString("en")} games${rough ? ": too few to be sure that it meets the target" : ""}`,
      ),
    ),
    html("button", { type: "button", class: "primary", disabled: !isCurrent, onclick: apply }, "Apply"),
  );
}
