/** Finding the puzzle for a wish, or else what to say in its place. */

import { ApiError } from "../common/api.js";
import { emptyState } from "../common/content.js";
import { _ } from "../common/language.js";
import { get, inWords } from "../common/requests.js";
import { addressOf, mixedIn, requestFor, search, today } from "./address.js";
import { comesBack } from "./record.js";

/** @import { MarkedAnswer, Puzzle, PuzzleOverview } from "../common/api-types.js" */
/** @import { Wish } from "./address.js" */

/**
 * @typedef {object} Found
 * @property {Wish} wish a link to today's puzzle becomes a wish for the daily one
 * @property {Puzzle} [puzzle]
 * @property {MarkedAnswer | null} [marked]
 * @property {(overview: PuzzleOverview | null) => HTMLElement} [instead]
 */

/** @param {Puzzle} puzzle */
export const answerPath = ({ id }) => `/api/puzzles/${id}/answer`;

/** @param {PuzzleOverview | null} overview */
function noMistake(overview) {
  const due = overview?.next_due_at;
  const text = _(
    "Clear mistakes from your latest matches come back here until you put them right.",
  );
  const next =
    due && Date.parse(due) > Date.now() && _("The next is due {when}.", { when: comesBack(due) });
  return emptyState(_("No mistake is waiting"), next ? `${text} ${next}` : text);
}

/** @param {Wish} wish */
function finished(wish) {
  const text = _(
    "You have answered every puzzle in this set. Choose another set, or repeat these for practice: only your first answers count.",
  );
  const again = addressOf({ ...wish, again: "1" });
  return emptyState(_("This set is finished"), text, again, _("Repeat them"));
}

/** @param {ApiError} error @param {Wish} wish */
function notOpened(error, wish) {
  const why = inWords(error);
  if (error.status === 409)
    return emptyState(_("Not out yet"), why, "/puzzles", _("Today’s puzzle"));
  return error.status === 404 || error.status === 422
    ? emptyState(_("No such puzzle"), why, "/puzzles?from=library", _("Try another"))
    : emptyState(_("This could not be loaded"), why, addressOf(wish), _("Try again"));
}

/** A drill is not finished because its opposite is. @param {Wish} wish @param {string} [after] @returns {Promise<Puzzle | null>} */
async function fetchPuzzle(wish, after) {
  const other = mixedIn(wish, after);
  const mixed = other && (await get(requestFor(other, after)));
  return mixed && (wish.again || !mixed.repeat) ? mixed : get(requestFor(wish, after));
}

/** @param {Wish} wish @param {string} [after] @returns {Promise<Found>} */
async function lookUp(wish, after) {
  const puzzle = await fetchPuzzle(wish, after);
  if (!puzzle) return { wish, instead: noMistake };
  if (puzzle.repeat && !wish.again) return { wish, instead: () => finished(wish) };
  const { id, date } = wish;
  if (puzzle.source === "daily" && !date) return lookUp({ from: "daily", date: today() });
  const marked = id || date ? await get(answerPath(puzzle) + search({ date })) : null;
  return { wish, puzzle, marked };
}

/** @param {Wish} wish @param {string} [after] the id of the puzzle just answered @returns {Promise<Found>} */
export async function find(wish, after) {
  try {
    return await lookUp(wish, after);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { wish, instead: () => notOpened(error, wish) };
  }
}
