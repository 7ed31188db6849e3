// Starting a game, and the list of those that were left.

import { fill, html } from "../../../reports/web/dom.js";
import { addressKeys, goTo, linkTo } from "../address.js";
import { call } from "../server.js";
import { botChooser, unplayable } from "../shell.js";
import { Table } from "./table.js";

/** @param {import("../scenario.js").Scenario} scenario @param {AbortSignal} signal */
export function playScreen(scenario, signal) {
  const { file, system, stage } = scenario.view;
  const id = Number(addressKeys().get("game"));
  if (id) return new Table(file, id, signal).root;
  if (system && system !== "men-of-iron")
    return html(
      "main",
      {},
      html("p", { class: "empty" }, "Only Men of Iron battles can be played here. This one can be watched."),
    );

  const sides = stage?.sides ?? [];
  const start = async (/** @type {boolean[]} */ people) =>
    goTo({ file, screen: "play", game: await scenario.ask("new-game", { people, bot: scenario.bot }) });
  /** @param {string} name @param {string} about @param {boolean[]} people @param {string} [colour] */
  const seat = (name, about, people, colour = "var(--ink)") =>
    html(
      "button",
      { type: "button", class: "tile seat", "--side": colour, onclick: () => start(people) },
      html("b", {}, name),
      html("span", {}, about),
    );
  const seats = sides.map(({ name, colour }, side) =>
    seat(`Play ${name}`, `The bot plays ${sides[1 - side].name}.`, [side === 0, side === 1], colour),
  );
  const [fresh, kept] = [html("div"), html("div")];
  scenario.follow(() => {
    const names = scenario.view.offered.filter(({ id }) => scenario.view.options.includes(id)).map(({ name }) => name);
    const hint = html(
      "p",
      { class: "hint" },
      "The bot is ",
      botChooser(scenario),
      ` The game is of the battle as it stands now${names.length ? `, with ${names.join(" and ")}` : ""}. You can leave it and come back.`,
    );
    fill(
      fresh,
      unplayable(scenario) || [
        hint,
        html(
          "div",
          { class: "tiles" },
          seats,
          seat("Play both sides", "Alone, or with a friend at this screen.", [true, true]),
        ),
      ],
    );
  }, signal);

  async function list() {
    /** @type {{ id: number, people: boolean[], bot: string, state: string, over: boolean }[]} */
    const games = await scenario.ask("games");
    const rows = games.map(({ id, people, bot, state, over }) => {
      const who = people.every(Boolean) ? "Both sides" : `${sides[people.indexOf(true)]?.name} against ${bot}`;
      const discard = () =>
        confirm(`Delete game ${id}? This cannot be undone.`) && call("discard-game", { id }).then(list);
      const open = html(
        "a",
        { class: "button", href: linkTo({ file, screen: "play", game: id }) },
        over ? "Look back" : "Resume",
      );
      return html(
        "div",
        { class: "proposal" },
        html("p", {}, html("b", {}, `Game ${id}: ${who}`), html("span", {}, state)),
        open,
        html("button", { type: "button", onclick: discard }, "Delete"),
      );
    });
    fill(kept, rows.length > 0 && [html("h2", {}, "Your games"), ...rows]);
  }
  list();
  return html("main", { class: "home" }, html("h2", {}, "A new game"), fresh, kept);
}
