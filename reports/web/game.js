// What a game's steps add up to. `analysis/src/sample/replay_data.rs` writes them.

/**
 * @typedef {import("./counters.js").State} State
 * @typedef {{ points: number[], levels: number[], clock: number | null, netting?: number[][] }} Tracks
 * @typedef {{ text: string, depth: number, changes?: State[], tracks?: Tracks, shots?: number[][] }} Step
 * @typedef {{ winner: number | null, text: string, slain: string[] }} End
 * @typedef {import("./counters.js").Cast & { title: string, about: string, steps: Step[], field?: import("./board.js").Field, end?: End, chances?: number[][] }} Replay
 */

/** A smaller swing in the chance of winning is no turning point. */
const LEAST_SWING = 0.08;

/** The position after a step. @param {Replay} replay @param {number} at */
export function positionAt({ steps }, at) {
  /** @type {State[]} */
  const states = [];
  /** @type {Tracks | undefined} */
  let tracks;
  for (let step = 0; step <= at; step++) {
    for (const state of steps[step].changes ?? []) states[state[0]] = state;
    tracks = steps[step].tracks ?? tracks;
  }
  return { states, tracks };
}

/** Every hex that a piece stands in. @param {Replay} replay */
export const hexesOf = (replay) =>
  replay.steps.flatMap((step) => (step.changes ?? []).flatMap(([, , hex]) => hex ?? []));

/** The heading at or before a step, or with `way` 1, at or after it. @param {Replay} replay @param {number} at @param {1 | -1} way */
export function headingFrom({ steps }, at, way) {
  while (steps[at]?.depth > 0) at += way;
  return at;
}

/** The three activations over which the estimate moved most, in order. @param {Replay} replay */
export function turningPoints({ chances = [] }) {
  const swings = chances
    .slice(1)
    .map(([, after], place) => ({ step: chances[place][0], before: chances[place][1], after }));
  const size = (/** @type {typeof swings[0]} */ swing) => Math.abs(swing.after - swing.before);
  const largest = swings.filter((swing) => size(swing) >= LEAST_SWING).sort((a, b) => size(b) - size(a));
  return largest.slice(0, 3).sort((a, b) => a.step - b.step);
}

/** For each Battle, how many of its units ended in each status. @param {Replay} replay */
export function lossesOf(replay) {
  const units = positionAt(replay, replay.steps.length - 1).states.filter(
    ([place]) => replay.pieces[place].role === "unit",
  );
  return (replay.roster?.groups ?? []).map(({ name, side }, group) => {
    const own = units.filter(([place]) => replay.roster?.members[place].group === group);
    return {
      name,
      side,
      units: own.length,
      count: (/** @type {string} */ status) => own.filter((state) => state[5] === status).length,
    };
  });
}
