/** A match's score, as the history and the summary write it. */

import { _ } from "./language.js";
import { sideOf } from "./seats.js";

/** @import { ListedMatch } from "./api-types.js" */

/** @param {ListedMatch["scores"]} pair */
export const score = (pair) => `${pair.you}–${sideOf(pair)}`;

/** The points; in Hollywood, the games won. @param {Pick<ListedMatch, "scores" | "games">} match */
export function standing({ scores, games }) {
  if (games.length === 1) return score(scores);
  const closed = games.filter(({ winner }) => winner);
  const won = closed.filter(({ winner }) => winner === "you").length;
  return _("{won}–{lost} in games", { won, lost: closed.length - won });
}
