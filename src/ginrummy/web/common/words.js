/** Numbers and names as the pages write them. */

import { capitalise } from "./dom.js";
import { mention, seatName } from "./seats.js";
import { houseName } from "./terms.js";

/** @import { Named } from "./seats.js" */

const CHANGES_NAMED = 2;

/** @param {number} number @param {string} one */
export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** Such as "+3" or "−0.4"; a number that rounds to nothing has no sign. @param {number} points */
export function signed(points, digits = 0) {
  const size = Math.abs(points).toFixed(digits);
  return Number(size) === 0 ? size : (points < 0 ? "−" : "+") + size;
}

/**
 * Such as "Classic (target: 250) against Expert".
 * @param {Named & {house: import("./api-types.js").House, level: string | null}} match
 * @param {import("./api-types.js").Preset[]} presets
 */
export const matchName = (match, presets) => {
  const opponent = match.level ? capitalise(match.level) : mention(match, "friend");
  return `${houseName(match.house, presets, CHANGES_NAMED)} against ${opponent}`;
};

/** Such as "You went gin for 92 points". @param {Pick<import("./api-types.js").HandResult, "outcome" | "winner" | "points">} result @param {Named} [match] */
export function ending({ outcome, winner, points }, match = {}) {
  if (!winner || outcome === "wall") return "The wall: nobody scored";
  const how = { gin: "went gin", big_gin: "went big gin", knock: "knocked", undercut: "undercut" };
  return `${seatName(match, winner)} ${how[outcome]} for ${counted(points, "point")}`;
}

/** The help that a player had in a match. @param {{hinted: boolean, takebacks: number}} match */
export const helps = ({ hinted, takebacks }) => [
  ...(hinted ? ["Hints"] : []),
  ...(takebacks ? [counted(takebacks, "takeback")] : []),
];

/** @param {string} time in ISO 8601 */
export const when = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
