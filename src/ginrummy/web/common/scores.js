/** A match's score, as the history and the summary write it. */

import { sideOf } from "./seats.js";

/** @import { ListedMatch } from "./api-types.js" */

/** @param {ListedMatch["scores"]} pair */
export const score = (pair) => `${pair.you}–${sideOf(pair)}`;

/** In Hollywood, which has several. @param {Pick<ListedMatch, "games">} match */
export function gamesWon({ games }) {
  if (games.length === 1) return null;
  const closed = games.filter(({ winner }) => winner);
  const won = closed.filter(({ winner }) => winner === "you").length;
  return { won, lost: closed.length - won };
}
