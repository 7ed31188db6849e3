// The pieces, drawn as `src/map/counters.rs` draws the set-up.

import { svg } from "./dom.js";
import { toward } from "./geometry.js";

/**
 * @typedef {[piece: number, side: number | null, hex: number | null, facing: number, label: string, status: string]} State
 * @typedef {{ role: string, name: string }} Piece
 * @typedef {{ name: string, side: number | null, path?: string[] }} Group
 * @typedef {{ groups: Group[], members: { group: number, number: number, about: string }[] }} Roster
 * @typedef {{ pieces: Piece[], roster: Roster | null }} Cast
 */

/** It points to 12 o'clock, and is turned to its facing. */
const COUNTER = "M-15-13 0-23 15-13V16H-15z";

export const STATUS_WORDS = /** @type {Record<string, string>} */ ({
  disordered: "Disordered",
  retired: "Retired",
  replacement: "Replacement",
  demoralised: "Demoralised",
  withdrawing: "Withdrawing",
  hidden: "In bushment",
  zone: "Set up by its player, in a zone",
});

/** @param {Piece} piece @param {number} number @param {State} state */
export function pieceShapes({ role, name }, number, [, , , facing, label]) {
  if (role === "standard") {
    return [
      svg("path", { class: "body", d: "M-5-12h17l-5 5.5 5 5.5h-17z" }),
      svg("path", { class: "stripe", d: "M-5-11.5h4v10h-4z" }),
      svg("path", { class: "pole", d: "M-5-13V12" }),
    ];
  }
  if (role === "leader") {
    const letters = [...name];
    const shown = letters.length > 14 ? `${letters.slice(0, 13).join("")}…` : name;
    const width = 10 + 5.1 * [...shown].length;
    return [
      svg("rect", { class: "tag", x: -width / 2, y: -6.5, width, height: 13, rx: 6.5 }),
      svg("text", { y: 3, textLength: width - 9, lengthAdjust: "spacingAndGlyphs" }, shown),
    ];
  }
  if (role === "marker") return [svg("circle", { class: "body", r: 11 }), svg("text", { y: 3 }, label)];
  const [x, y] = toward([0, 0], facing, 2);
  return [
    svg(
      "g",
      { transform: `rotate(${facing * 30})` },
      svg("path", { class: "body", d: COUNTER }),
      svg("path", { class: "stripe", d: "M-14.4 10.5h28.8v5h-28.8z" }),
    ),
    svg("text", { x: x.toFixed(1), y: (y + (number ? 0 : 4)).toFixed(1) }, label),
    number > 0 && svg("text", { class: "number", x: x.toFixed(1), y: (y + 8.5).toFixed(1) }, number),
  ];
}

/** How far from its hex's centre a piece is drawn, so that none hides another. @param {string} role @param {State | undefined} unit The one in its hex. @param {number} earlier Like pieces there. @returns {import("./geometry.js").Point} */
export function pieceOffset(role, unit, earlier) {
  if (role === "leader") return [0, unit && [5, 6, 7].includes(unit[3]) ? -20 - 14 * earlier : 21 + 14 * earlier];
  if (role === "standard") return [(unit ? 21 : 0) + 6 * earlier, unit ? -6 : 0];
  return role === "marker" && unit ? [-23, 0] : [0, 0];
}
