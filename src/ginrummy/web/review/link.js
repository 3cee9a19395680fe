/** Opening a reviewed position on the analysis board. */

import { fragment, writePlay, writeRules } from "../analysis/address.js";
import { sideOf } from "../common/seats.js";
import { cardsOf, eventBefore, otherSeat } from "./story.js";

/** @import { Review, Who } from "./story.js" */

/**
 * The position from the seat that is to move, with only what that seat could see. Once the hand
 * is over there is no move, and it is the player's cards alone.
 * @param {Review} review @param {number} step
 */
export function analysisLink(review, step) {
  const { steps, games_before: games, rules, house, level } = review;
  const { hands, pile } = steps[step];
  const mover = steps[step + 1]?.event?.who;
  if (!mover) return `/analysis${fragment({ cards: cardsOf(hands.you).join(" ") })}`;

  const waiter = mover === "you" ? otherSeat(review) : "you";
  /** @param {Who | undefined} who */
  const renamed = (who) => (who === mover ? "you" : "computer");
  const events = [...Array(step).keys()].flatMap((at) => eventBefore(review, at + 1) ?? []);
  const taken = events.filter(({ who, action }) => who === waiter && action === "take");
  const last = events.at(-1);
  const setup = {
    cards: cardsOf(sideOf(hands, mover)).join(" "),
    pile: pile.join(" "),
    pickups: cardsOf(sideOf(hands, waiter))
      .filter((held) => taken.some(({ card }) => card === held))
      .join(" "),
    upcard: steps[0].pile[0],
    taken: last?.action === "take" ? (last.card ?? "") : "",
    dealer: steps[1].event?.who === mover ? "computer" : "you",
    play: writePlay(events.map((event) => ({ ...event, who: renamed(event.who) }))),
    you: games.map((game) => sideOf(game, mover)).join(","),
    them: games.map((game) => sideOf(game, waiter)).join(","),
    level: mover === "you" && level && level !== "expert" ? level : "",
    ...writeRules(rules, house),
  };
  return `/analysis${fragment(setup)}`;
}
