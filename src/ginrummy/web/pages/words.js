/** Numbers and names as the pages write them. */

import { capitalise } from "../common/dom.js";

export const NAMES = { you: "You", computer: "Computer" };

/** @param {number} number @param {string} one */
export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** Such as "+3" or "−0.4"; a number that rounds to nothing has no sign. @param {number} points */
export function signed(points, digits = 0) {
  const size = Math.abs(points).toFixed(digits);
  return Number(size) === 0 ? size : (points < 0 ? "−" : "+") + size;
}

/** @param {{rules: string, level: string}} match */
export const matchName = ({ rules, level }) => `${capitalise(rules)} against ${capitalise(level)}`;

/** @param {string} time in ISO 8601 */
export const when = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
