// A game in play. The server says what happened and what may be done; this shows it, a line of the log at a time.

import { Board, LEGIBLE_SCALE } from "../../../reports/web/board.js";
import { capital, fill, html, svg } from "../../../reports/web/dom.js";
import { positionAt } from "../../../reports/web/game.js";
import { Log, trackBars } from "../../../reports/web/panels.js";
import { Player, speedChooser } from "../../../reports/web/replay.js";
import { linkTo, onKey } from "../address.js";
import { rateBar } from "../odds.js";
import { call, notify, sentence } from "../server.js";
import { Prompt } from "./question.js";

/**
 * @typedef {object} Shown What `src/games.rs` writes.
 * @property {number} turn
 * @property {boolean[]} people
 * @property {string} bot
 * @property {import("../../../reports/web/board.js").Stage | null} stage
 * @property {import("../scenario.js").View["victories"] | null} victories
 * @property {string[]} battles
 * @property {number} from How many of the steps are left out, as the page has them.
 * @property {import("../../../reports/web/game.js").Replay} replay
 * @property {import("./prompts.js").Question | null} question
 * @property {boolean} mayTakeBack
 * @property {string | null} logged
 * @property {{ problem: string, help: string } | null} logRefusal
 */

export class Table {
  /** @param {string} file @param {number} id @param {AbortSignal} signal */
  constructor(file, id, signal) {
    this.file = file;
    this.id = id;
    this.signal = signal;
    this.board = new Board(true);
    this.log = new Log();
    /** @type {Shown | undefined} */
    this.game = undefined;
    /** @type {Prompt | undefined} */
    this.asked = undefined;
    /** @type {Player | undefined} */
    this.player = undefined;
    /** The step that is shown, and the first since the player last had a question. */
    this.at = 0;
    this.since = 0;
    this.timer = 0;
    this.isBusy = false;
    /** The side whose counters are face up, when two people share the screen. @type {number | undefined} */
    this.peeking = undefined;
    this.speed = speedChooser();
    const panel = (/** @type {string} */ name) => html("div", { class: name });
    this.panels = {
      prompt: panel("prompt"),
      actions: panel("actions"),
      outlook: panel("outlook"),
      tracks: panel("tracks"),
      hand: panel("hand"),
      aims: panel("aims"),
    };
    const { prompt, actions, outlook, tracks, hand, aims } = this.panels;
    this.root = html(
      "main",
      { class: "playing" },
      this.board.root,
      html(
        "aside",
        {},
        html("div", { class: "turn" }, prompt, actions, outlook),
        html("div", { class: "ledger" }, tracks, aims, hand, this.log.root),
      ),
    );
    /** @type {import("./prompts.js").Names} */
    this.names = {
      unit: (unit) => (unit === undefined ? "" : this.board.cast.pieces[unit].name),
      battle: (battle) => this.board.cast.roster?.groups[this.game?.battles.indexOf(battle ?? "") ?? -1]?.name ?? "",
    };
    this.board.view.onTap = (point) => this.tap(point);
    this.board.view.onHover = (point) => this.hover(point && this.asked?.choiceAt(point));
    onKey((event) => this.press(event), signal);
    signal.addEventListener("abort", () => clearTimeout(this.timer));
    this.send("look");
  }

  /** Where a Battle's units stand. @param {string} battle */
  hexesOf(battle) {
    const [group, { roster }] = [this.game?.battles.indexOf(battle), this.board.cast];
    return this.board.states.flatMap(([place, , hex]) =>
      hex !== null && roster?.members[place]?.group === group && roster?.members[place].number ? [hex] : [],
    );
  }

  /** @param {string | object} action */
  async send(action) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.root.dataset.state = "waiting";
    const old = this.game;
    try {
      /** @type {Shown} */
      const game = await call("game", {
        id: this.id,
        action,
        turn: old?.turn ?? 0,
        known: old?.replay.steps.length ?? 0,
      });
      game.replay.steps = [...(old?.replay.steps.slice(0, game.from) ?? []), ...game.replay.steps];
      this.game = game;
      if (game.stage) this.setUp(game, game.stage);
      // A game that is taken up again is shown as it stands.
      if (!old && game.turn > 0) this.at = Infinity;
      this.since = this.at = Math.min(this.at, game.replay.steps.length - 1);
      fill(this.panels.outlook);
    } catch (refusal) {
      if (action !== "look") setTimeout(() => ((this.game = undefined), this.send("look")));
      throw refusal;
    } finally {
      this.isBusy = false;
    }
    this.advance(false);
  }

  /** @param {Shown} game @param {NonNullable<Shown["stage"]>} stage */
  setUp({ replay, victories }, stage) {
    this.board.setStage(stage);
    this.board.setCast(replay);
    this.board.show(positionAt(replay, 0).states);
    const aims = Object.values(victories ?? {}).map(({ side, when }) =>
      html(
        "p",
        { "--side": stage.sides[side].colour },
        html("b", {}, `${stage.sides[side].name}: `),
        `a win once ${when}.`,
      ),
    );
    fill(this.panels.aims, aims);
  }

  /** @param {number} place */
  choose(place) {
    return this.send({ choose: place });
  }

  /** Shows the next step, or with `skip` the last. The question is put once there is none left. @param {boolean} skip */
  advance(skip) {
    clearTimeout(this.timer);
    const { game, board, panels } = this;
    if (!game || this.signal.aborted) return;
    const { steps } = game.replay;
    const isNew = this.at < steps.length - 1;
    this.at = skip ? steps.length - 1 : Math.min(this.at + 1, steps.length - 1);
    const { states, tracks } = positionAt(game.replay, this.at);
    board.show(states);
    const focus = board.trace(
      isNew ? steps[this.at] : {},
      positionAt(game.replay, this.at - 1).states,
      tracks?.netting ?? [],
    );
    if (focus !== undefined) board.view.reveal(board.centre(focus));
    fill(panels.tracks, trackBars(board.stage.sides, tracks));
    this.log.show(game.replay, this.at, { from: this.since, last: this.at });
    if (this.at === steps.length - 1) return game.question ? this.prompt() : this.finish(game);

    if (this.root.dataset.state !== "following") {
      this.root.dataset.state = "following";
      this.asked = undefined;
      [board.marks, board.over, panels.actions].forEach((part) => fill(part));
      fill(
        panels.prompt,
        html("p", { class: "happening" }),
        html(
          "div",
          { class: "row" },
          this.speed,
          html("button", { type: "button", title: "Enter", onclick: () => this.advance(true) }, "Skip ahead"),
        ),
      );
    }
    panels.prompt.children[0].textContent = steps[this.at].text;
    const isSeen = steps[this.at].changes || steps[this.at].shots;
    this.timer = window.setTimeout(() => this.advance(false), Number(this.speed.value) * (isSeen ? 1 : 0.6));
  }

  /** @param {string} [standard] The Battle whose Standard the player has chosen to move. */
  prompt(standard) {
    const { game, board, panels } = this;
    if (!game?.question) return;
    const { question, mayTakeBack } = game;
    const [asked, side] = [(this.asked = new Prompt(this, question, standard)), board.stage.sides[question.side]];
    Object.assign(this.root.dataset, { state: "asking", question: question.question, turn: game.turn });
    this.root.style.setProperty("--side", side.colour);
    const isOpen = !game.people.every(Boolean) || this.peeking === question.side;
    const real = isOpen ? question.hand.real_caltrops.map(Number) : [];
    fill(board.marks, asked.highlights(), asked.marks);
    fill(board.over, asked.arrows, svg("path", { class: "real", d: board.grid?.outlines(real, 0.55) }));
    const focus = question.about.hex ? Number(question.about.hex) : asked.subject;
    const isFine = question.question === "facing" || question.question === "order";
    if (focus !== undefined) board.view.reveal(board.centre(focus), isFine ? LEGIBLE_SCALE * 0.8 : 0);
    fill(panels.prompt, html("p", { class: "whose" }, side.name), asked.panel());

    const isBetween = question.question === "free-activation" || question.question === "continuation";
    /** @param {string} text @param {string} title @param {boolean} isOffered @param {() => unknown} onclick */
    const action = (text, title, isOffered, onclick) =>
      html("button", { type: "button", title, disabled: !isOffered, onclick }, text);
    fill(
      panels.actions,
      action("Take back", "A move can be taken back until a die is rolled (Backspace)", mayTakeBack, () =>
        this.send("take-back"),
      ),
      action("Let the bot choose", "general makes this choice, and the rest of this activation's", true, () =>
        this.send("leave-to-bot"),
      ),
      action("Play it out", "Bots play on from here many times. Offered between activations.", isBetween, () =>
        this.playOut(),
      ),
      action(
        "Save position",
        "Saves this as the start of a new scenario. Offered at a Free Activation.",
        question.question === "free-activation",
        () => this.savePosition(),
      ),
    );
    const { counters, ally_counter: ally } = question.hand;
    const held = [...counters, ...(ally === null ? [] : [`ally counter ${ally}`])];
    const peek = html(
      "button",
      { type: "button", class: "link", onclick: () => ((this.peeking = question.side), this.prompt(standard)) },
      `Show the counters of ${side.name}`,
    );
    if (!isOpen) this.peeking = undefined;
    fill(
      panels.hand,
      isOpen
        ? held.length > 0 && [html("span", {}, "In hand"), ...held.map((name) => html("b", {}, capital(name)))]
        : peek,
    );
  }

  /** @param {number | undefined} place */
  hover(place) {
    this.board.view.frame.classList.toggle("pointing", place !== undefined);
    this.asked?.buttons.forEach((button, own) => button.classList.toggle("pointed", own === place));
  }

  /** @param {import("../../../reports/web/geometry.js").Point} point */
  async tap(point) {
    const { asked, board } = this;
    const [place, piece] = [asked?.choiceAt(point), board.pieceAt(point)];
    board.describe(place === undefined ? piece : undefined);
    if (!asked) return;
    const button = place === undefined ? undefined : asked.buttons.get(place);
    // A die is never rolled by one tap on the board: the first shows which odds are meant.
    if (button?.matches(".attack") && !button.matches(".tapped")) {
      asked.buttons.forEach((other) => other.classList.toggle("tapped", other === button));
      return button.scrollIntoView({ block: "nearest" });
    }
    if (place !== undefined) return this.choose(place);
    // A tap on another of the player's units, before this one has moved, picks that instead.
    const isOwn =
      piece !== undefined && board.cast.pieces[piece].role === "unit" && board.states[piece][1] === asked.question.side;
    if (isOwn && asked.question.question === "order" && this.game?.mayTakeBack && piece !== asked.question.about.unit) {
      await this.send("take-back");
      if (this.game?.question?.question === "next-unit") await this.tap(point);
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.player) return this.player.press(event);
    const isUndo = event.key === "Backspace" || (event.key === "z" && (event.ctrlKey || event.metaKey));
    if (isUndo && this.asked && this.game?.mayTakeBack) this.send("take-back");
    else if (event.key === "Enter" && !(event.target instanceof HTMLButtonElement)) {
      if (!this.asked) this.advance(true);
      else if (this.asked.question.question !== "free-activation") this.choose(0);
    } else if (!event.ctrlKey && !event.metaKey) this.board.press(event.key);
  }

  async playOut() {
    const [{ game }, { outlook }] = [this, this.panels];
    fill(outlook, html("p", { class: "hint" }, "Playing…"));
    for (let isDone = false; !isDone && game === this.game && !this.isBusy && !this.signal.aborted;) {
      /** @type {import("../odds.js").Rates} */
      const { games, of, done, rates } = await call("play-out", { id: this.id });
      isDone = done;
      const note = `Of ${games}${done ? "" : ` (of ${of})`} games that general played on from here for both sides, guessing the enemy's hidden counters.`;
      if (game === this.game) fill(outlook, rateBar(this.board.stage.sides, rates), html("p", { class: "hint" }, note));
    }
  }

  async savePosition() {
    const file = await call("save-position", { id: this.id });
    notify(
      `Saved as ${file}. Who has fought or held a hex, and how far a rule or an order had got, start again.`,
      "news",
      html("a", { href: linkTo({ file }) }, "Open it"),
    );
  }

  /** The game becomes a replay, at its end. @param {Shown} game */
  finish({ replay, logged, logRefusal }) {
    const root = html("div", { class: "player" });
    const log = logged
      ? `The result is in ${logged}.`
      : logRefusal
        ? `The result could not be logged. ${sentence(logRefusal.problem, logRefusal.help)}`
        : "An unfinished game is not logged.";
    const again = html("a", { class: "button", href: linkTo({ file: this.file, screen: "play" }) }, "Play again");
    this.root.className = "watch";
    this.root.dataset.state = "over";
    fill(
      this.root,
      html(
        "div",
        { class: "toolbar" },
        html("b", {}, "The game is over."),
        html("span", { class: "about" }, log),
        again,
      ),
      html("div", { class: "watching" }, root),
    );
    this.player = new Player(root, { stage: this.board.stage, replays: [replay] });
    this.player.go(Infinity);
  }
}
