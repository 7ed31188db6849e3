// The scenario that is open. The server holds it; this is its last view, and the queue of changes to it.

import { call } from "./server.js";

/**
 * @typedef {(string | number)[]} Path
 * @typedef {{ message: string, help: string, file: string | null, line: number | null, path: Path, hexes: number[] }} Fault
 * @typedef {{ id: string, name: string, about: string }} Option
 * @typedef {object} View What `src/view.rs` writes.
 * @property {string} file
 * @property {string} name
 * @property {number} revision
 * @property {boolean} unsaved
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string[]} conflicts
 * @property {string[]} files
 * @property {string | null} system
 * @property {string[]} bots
 * @property {any} values
 * @property {[Path, string][]} standings
 * @property {Option[]} offered
 * @property {string[]} options
 * @property {import("../../reports/web/board.js").Stage | null} stage
 * @property {[Path, number[]][]} lists
 * @property {{ id: string, name: string, letters: string }[]} types
 * @property {{ pieces: import("../../reports/web/counters.js").Piece[], roster: import("../../reports/web/counters.js").Roster, states: import("../../reports/web/counters.js").State[] } | null} armies
 * @property {Record<string, { side: number, when: string }>} victories
 * @property {Fault[]} faults
 */

/** @param {Path} path */
export const keyOf = (path) => JSON.stringify(path);

export class Scenario extends EventTarget {
  /** @param {string} file */
  static async open(file) {
    return new Scenario(await call("look", { file }));
  }

  /** @param {View} view */
  constructor(view) {
    super();
    this.view = view;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.waiting = 0;
    /** The bot that plays for the odds, and for questions. */
    this.chosenBot = "general";
  }

  get bot() {
    return this.view.bots.includes(this.chosenBot) ? this.chosenBot : "captain";
  }

  /** @param {Path} path @returns {any} */
  at(path) {
    return path.reduce(
      (value, step) => (value instanceof Object && Object.hasOwn(value, step) ? value[step] : undefined),
      this.view.values,
    );
  }

  /** The hexes of the list at a path. @param {Path} path */
  list(path) {
    return this.view.lists.find(([at]) => keyOf(at) === keyOf(path))?.[1] ?? [];
  }

  /** A call about this scenario. @param {string} name @param {object} [fields] @param {Blob[]} upload */
  ask(name, fields = {}, ...upload) {
    return call(name, { file: this.view.file, revision: this.view.revision, ...fields }, ...upload);
  }

  /** A call that gives a new view. Each waits for the last, so it is made to what that left. @param {string} name @param {object} [fields] */
  change(name, fields) {
    const isEdit = name !== "look";
    this.count(Number(isEdit));
    const done = this.queue.then(async () => {
      /** @type {View | null} */
      let view = null;
      try {
        view = await this.ask(name, fields);
      } finally {
        // After a refusal, too, the page must go back to showing what the server has.
        if (view) this.view = view;
        if (view || isEdit) this.dispatchEvent(new Event("change"));
        this.count(-Number(isEdit));
      }
    });
    this.queue = done.catch(() => {});
    return done;
  }

  /** @param {number} more */
  count(more) {
    this.waiting += more;
    document.body.setAttribute("aria-busy", `${this.waiting > 0}`);
  }

  /** The edits are one step of undo. @param {object[]} edits */
  edit(...edits) {
    return this.change("edit", { edits });
  }

  /** @param {Path} path @param {unknown} value Undefined removes it. */
  set(path, value) {
    return this.edit(value === undefined ? { remove: { path } } : { set: { path, value } });
  }

  /** Calls `listener` now, and at each change until `signal`. @param {() => void} listener @param {AbortSignal} signal */
  follow(listener, signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }
}
