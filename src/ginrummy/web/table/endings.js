/** What the table says when a hand is over. */

import { cardLabel } from "../common/cards.js";
import { capitalise } from "../common/dom.js";
import { mention, opponentOf, other, seatName, sideOf } from "../common/seats.js";

/** @import { Result, View, Who } from "./types.js" */

/** @param {View} view @param {Who} who @param {string} verb */
const does = (view, who, verb) => `${seatName(view, who)} ${verb}${who === "you" ? "" : "s"}`;

/** @param {Result["outcome"]} outcome */
export const outcomeName = (outcome) => capitalise(outcome.replace("_", " "));

/** @param {View["games"]} games @param {Who} who */
export const gamesWon = (games, who) => games.filter(({ winner }) => winner === who).length;

/** Whether the match ends in a settlement that can differ from its score. @param {View} view */
export const isSettled = ({ house, practice }) =>
  !practice &&
  (house.games > 1 || house.box_bonus > 0 || house.game_bonus > 0 || house.shutout === "all");

/** @param {number} count */
export const cardCount = (count) => `${count} ${count === 1 ? "card" : "cards"}`;

/**
 * @param {View} view @param {Result} result
 * @param {boolean} scored until the layoffs are done, an undercut is only a knock
 */
export function headline(view, { outcome, knocker }, scored) {
  if (!knocker) return "No score";
  if (outcome === "gin") return knocker === "you" ? "Gin!" : `${seatName(view, knocker)} goes gin`;
  if (outcome === "big_gin") {
    return knocker === "you" ? "Big gin!" : `${seatName(view, knocker)} has big gin`;
  }
  if (outcome !== "undercut" || !scored) return does(view, knocker, "knock");
  return knocker === "you" ? "You are undercut" : "You undercut!";
}

/**
 * The points, spelled out in clauses: "Undercut: 25 + (8 − 5) = 28,", "spade hand ×2 = 56".
 * @param {View} view @param {Result} result
 */
export function sum(view, { outcome, knocker, arrangements, bonus, points }) {
  if (!knocker) {
    return view.stock > view.wall
      ? ["Too many draws in a row from the pile: the hand is cancelled."]
      : [
          `The wall: nobody ${view.knock_limit ? "knocked" : "went gin"},`,
          `and only ${view.stock} cards are left.`,
        ];
  }
  const knocked = sideOf(arrangements, knocker).deadwood;
  const defended = sideOf(arrangements, other(view, knocker)).deadwood;
  let working = `${bonus} + ${defended}`;
  if (outcome === "knock") working = `${defended} − ${knocked}`;
  if (outcome === "undercut") working = `${bonus} + (${knocked} − ${defended})`;
  const single = `${outcomeName(outcome)}: ${working} = ${points / view.multiplier}`;
  return view.multiplier > 1
    ? [`${single},`, `spade hand ×${view.multiplier} = ${points}`]
    : [single];
}

/** @param {View} view @param {Result} result */
export function award(view, { winner, points }) {
  if (winner) return `${does(view, winner, "score")} ${points}`;
  return view.practice ? "Nobody scores" : `${does(view, view.dealer, "deal")} again`;
}

/** @param {View} view */
export function matchResult(view) {
  const { winner, scores, games, practice } = view;
  if (!winner || practice) return "";
  const loser = other(view, winner);
  if (view.resigned)
    return `${does(view, loser, "resign")}. ${does(view, winner, "win")} the match`;
  const margin =
    games.length > 1
      ? `${gamesWon(games, winner)} games to ${gamesWon(games, loser)}`
      : `${scores[winner]}–${scores[loser]}`;
  return `${does(view, winner, "win")} the match, ${margin}`;
}

/** What the score alone does not say: the settlement, or who has won which game. @param {View} view */
export function standing(view) {
  const { settlement, games } = view;
  const opponent = opponentOf(view);
  if (!isSettled(view)) return "";
  if (settlement) {
    return `Settlement: you ${settlement.you}, ${mention(view, opponent)} ${settlement[opponent]}`;
  }
  return games
    .flatMap(({ winner }, index) =>
      winner ? `Game ${index + 1} went to ${mention(view, winner)}.` : [],
    )
    .join(" ");
}

/** @param {NonNullable<View["called_off"]>} how @param {string} name the friend's */
export function calledOff({ by, move }, name) {
  if (by === "you")
    return move === "decline" ? "You declined the rematch." : "You withdrew your request.";
  return move === "decline"
    ? `${name} declined the rematch.`
    : `${name} no longer asks for a rematch.`;
}

/** Between hands and after the match: where the friend stands. @param {View} view @param {boolean} present */
export function friendNews(view, present) {
  const { ready, tally, winner, rematch } = view;
  if (!ready || !tally) return "";
  const [name, them] = [seatName(view, "friend"), mention(view, "friend")];
  if (view.left && !rematch) return "Your friend has deleted their data, so there is no rematch.";
  const won = winner ? `Matches won: you ${tally.you}, ${them} ${tally.friend}. ` : "";
  if (rematch) return won;
  if (view.called_off) return `${calledOff(view.called_off, name)} ${won}`.trim();
  if (ready.friend)
    return `${name} ${winner ? "wants a rematch" : "is ready to go on"}. ${won}`.trim();
  if (!ready.you) return present ? won : `${won}${name} is away.`;
  return `${won}Waiting for ${them}${present ? "…" : ", who is away."}`;
}

/** All of it, for a screen reader. @param {View} view @param {Result} result */
export function spokenResult(view, result) {
  const opponent = opponentOf(view);
  const layoffs = result.layoffs.map(({ card }) => cardLabel(card)).join(", ");
  return [
    headline(view, result, true),
    layoffs && `Laid off: ${layoffs}`,
    sum(view, result).join(" "),
    award(view, result),
    matchResult(view) ||
      `You have ${view.scores.you}, ${mention(view, opponent)} ${view.scores[opponent]}`,
    standing(view),
  ];
}
