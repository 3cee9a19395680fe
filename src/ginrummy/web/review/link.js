/** Opening a reviewed position on the analysis board. */

import { analysisLink, encoded } from "../analysis/address.js";
import { sideOf } from "../common/seats.js";
import { cardsOf, decisionAt, eventBefore, otherSeat } from "./story.js";

/**
 * The position from the seat that is to move, with only what that seat could see. Once the hand
 * is over there is no move, and it is the player's cards alone.
 * @param {import("./story.js").Review} review @param {number} step
 */
export function linkToAnalysis(review, step) {
  const { steps, games_before: games, rules, house, level, habits } = review;
  const { hands, pile } = steps[step];
  const mover = steps[step + 1]?.event?.who;
  if (!mover) return `/analysis#${encoded({ cards: cardsOf(hands.you).join(" ") })}`;

  const waiter = mover === "you" ? otherSeat(review) : "you";
  const renamed = (/** @type {string} */ who) => (who === mover ? "you" : "computer");
  const events = [...Array(step).keys()].flatMap((at) => eventBefore(review, at + 1) ?? []);
  const taken = events.map(({ who, action, card }) => who === waiter && action === "take" && card);
  return analysisLink(
    {
      hand: cardsOf(sideOf(hands, mover)),
      pile,
      pickups: cardsOf(sideOf(hands, waiter)).filter((held) => taken.includes(held)),
      upcard: steps[0].pile[0],
      dealer: steps[1].event?.who === mover ? "computer" : "you",
      events: events.map((event) => ({ ...event, who: renamed(event.who) })),
      games: games.map((game) => ({ you: sideOf(game, mover), computer: sideOf(game, waiter) })),
      rules,
      house,
    },
    {
      level: mover === "you" ? level : null,
      habits: sideOf(habits, waiter),
      ask: decisionAt(review, step)?.played,
    },
  );
}
