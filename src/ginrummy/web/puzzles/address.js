/** Which puzzles are wanted: in the address, and as a request. */

import { encoded } from "../analysis/address.js";

/**
 * `from` is "daily", "mistakes" or "library"; or "any", for a mistake if one is due and else the
 * library. `id` is the puzzle on show, and `date` the day whose puzzle it is. With `again`, the
 * player has chosen to go on with a set that they have finished.
 * @typedef {{from: string, theme?: string, difficulty?: string, again?: string, id?: string, date?: string}} Wish
 */

/** @type {Record<string, string>} */
const SOURCES = { mistakes: "mistake", library: "library" };
const PAIRS = [
  ["knocks-too-soon", "knocks-too-late"],
  ["misses-pickups", "takes-too-much"],
];
const OPPOSITE_ONE_IN = 3;

/** @param {Record<string, string | undefined>} parts */
export const search = (parts) => encoded(parts) && `?${encoded(parts)}`;

/** @returns {Wish} */
export function readWish() {
  const parts = Object.fromEntries(new URLSearchParams(location.search));
  const { theme, difficulty, again, id, date } = parts;
  const from = parts.from || (theme || difficulty || id ? "any" : "daily");
  return { from, theme, difficulty, again, id, date };
}

/** Today's daily puzzle has the bare address, so that a bookmark keeps up. @param {Wish} wish */
export const addressOf = ({ from, date, id, ...rest }) =>
  `/puzzles${search(from === "daily" ? { date: date === today() ? "" : date } : { from, ...rest, id })}`;

/** By the player's own calendar, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(+now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** The theme whose answer is the other one of two, if there is one. @param {string} [theme] */
export const opposite = (theme) =>
  PAIRS.find((pair) => pair.includes(theme ?? ""))?.find((other) => other !== theme);

/**
 * A drill whose theme tells the answer is mixed with its opposite, or it would need no thought.
 * @param {Wish} wish @param {string} [after] the id of the puzzle just answered
 * @returns {Wish | undefined} the opposite drill, if it is its turn
 */
export function mixedIn(wish, after) {
  const due = after && Number.parseInt(after, 16) % OPPOSITE_ONE_IN === 0;
  const theme = due && wish.from !== "mistakes" && opposite(wish.theme);
  return theme ? { ...wish, theme } : undefined;
}

/**
 * Each names the player's date, by which the server keeps back the daily puzzles to come.
 * @param {Wish} wish @param {string} [after] the id of the puzzle just answered
 */
export function requestFor({ from, theme, difficulty, id, date: day }, after) {
  const date = today();
  if (from === "daily") return `/api/puzzles/daily${search({ date: day, today: date })}`;
  if (id) return `/api/puzzles/${encodeURIComponent(id)}${search({ date })}`;
  return `/api/puzzles/next${search({ source: SOURCES[from], theme, difficulty, date, after })}`;
}
