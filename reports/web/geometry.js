// Where hexes lie in the picture. It matches `src/map/sheet.rs`, which draws the ground.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, top: number, width: number, height: number]} Box */

export const RADIUS = 28;
const APOTHEM = (RADIUS * Math.sqrt(3)) / 2;
const SHEET_MARGIN = 4;

/** A hex is its printed number: 305 is column 3, row 5. @param {number} hex */
export const hexName = (hex) => `${hex}`.padStart(4, "0");

/** @param {Point} from @param {Point} to */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** The point so far from another, toward an hour of the clock. @param {Point} from @param {number} hour @param {number} length @returns {Point} */
export function toward([x, y], hour, length) {
  return [x + length * Math.sin((hour * Math.PI) / 6), y - length * Math.cos((hour * Math.PI) / 6)];
}

/** @param {Point[]} points @param {number} margin @returns {Box} */
export function boxAround(points, margin) {
  const [left, top] = [0, 1].map((way) => Math.min(...points.map((point) => point[way])) - margin);
  const [right, bottom] = [0, 1].map((way) => Math.max(...points.map((point) => point[way])) + margin);
  return [left, top, right - left, bottom - top];
}

export class Grid {
  /** @param {{ from: number[], to: number[], evenLow: boolean }} map */
  constructor({ from, to, evenLow }) {
    this.from = from;
    this.to = to;
    this.evenLow = evenLow;
  }

  /** @param {number} hex @returns {Point} */
  centre(hex) {
    const [column, row] = [Math.floor(hex / 100), hex % 100];
    const down = row - this.from[1] + ((column % 2 === 0) === this.evenLow ? 0.5 : 0);
    return [SHEET_MARGIN + RADIUS * (1 + 1.5 * (column - this.from[0])), SHEET_MARGIN + APOTHEM * (1 + 2 * down)];
  }

  /** The hex that a point is in, if it is on the map. @param {Point} point */
  at(point) {
    const nearColumn = this.from[0] + Math.round(((point[0] - SHEET_MARGIN) / RADIUS - 1) / 1.5);
    const nearRow = this.from[1] + Math.floor((point[1] - SHEET_MARGIN) / (2 * APOTHEM));
    let [best, least] = [/** @type {number | undefined} */ (undefined), RADIUS];
    for (
      let column = Math.max(nearColumn - 1, this.from[0]);
      column <= Math.min(nearColumn + 1, this.to[0]);
      column++
    ) {
      for (let row = Math.max(nearRow - 1, this.from[1]); row <= Math.min(nearRow + 1, this.to[1]); row++) {
        const gap = distance(point, this.centre(column * 100 + row));
        if (gap < least) [best, least] = [column * 100 + row, gap];
      }
    }
    return best;
  }

  /** @param {number} hex @param {number} hour An even one. */
  neighbour(hex, hour) {
    return this.at(toward(this.centre(hex), hour, 2 * APOTHEM));
  }

  /** The hexside nearest a point: the hex beyond it, and the hex that the point is in. @param {Point} point @returns {[number, number] | undefined} */
  sideAt(point) {
    const inner = this.at(point);
    if (inner === undefined) return undefined;
    const [x, y] = this.centre(inner);
    const outer = this.neighbour(inner, 2 * Math.round(Math.atan2(point[0] - x, y - point[1]) / (Math.PI / 3)));
    return outer === undefined ? undefined : [outer, inner];
  }

  /** The two ends of the hexside between neighbours. @param {number[]} pair @returns {Point[]} */
  ends([outer, inner]) {
    const [from, [x, y]] = [this.centre(inner), this.centre(outer)];
    const hour = Math.atan2(x - from[0], from[1] - y) / (Math.PI / 6);
    return [toward(from, hour - 1, RADIUS), toward(from, hour + 1, RADIUS)];
  }

  /** Path data. @param {number[][]} pairs */
  sides(pairs) {
    return pairs.map((pair) => `M${this.ends(pair).join("L")}`).join("");
  }

  /** Path data. @param {Iterable<number>} hexes */
  outlines(hexes, scale = 1) {
    /** @param {number} hex */
    const corners = (hex) =>
      [1, 3, 5, 7, 9, 11].map((hour) => toward(this.centre(hex), hour, RADIUS * scale).map((it) => it.toFixed(1)));
    return [...hexes].map((hex) => `M${corners(hex).join("L")}z`).join("");
  }
}
