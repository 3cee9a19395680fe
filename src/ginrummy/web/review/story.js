/** A reviewed hand, as the server sends it and as sentences. */

import { cardLabel } from "../common/cards.js";
import { opponentIn, seatName, sideOf } from "../common/seats.js";
import { ending } from "../common/words.js";

/**
 * @typedef {import("../common/api-types.js").Event} HandEvent
 * @typedef {import("../common/api-types.js").Laid} Arrangement
 * @typedef {import("../common/api-types.js").Decision} Decision
 * @typedef {import("../common/api-types.js").Step} Position
 * @typedef {import("../common/api-types.js").HandReview & import("../common/seats.js").Named & {shared?: boolean}} Review
 * @typedef {import("../common/seats.js").Who} Who
 */

/** The signs are those of chess, so that colour is not the only signal. */
export const GRADES = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Pick<Decision, "grade">} judged */
export const isError = ({ grade }) => grade !== "best" && grade !== "good";

/** @param {Review} review @param {number} step */
export const decisionAt = (review, step) => review.decisions.find((made) => made.step === step);

/** @param {Review} review */
export const otherSeat = ({ steps }) => opponentIn(steps[0].hands);

/** A seat in one word. In a shared review, the reader is not the player. @param {Review} review @param {Who} who */
export const shortName = ({ shared }, who) =>
  shared && who === "you" ? "Sharer" : seatName({}, who);

/** @param {Review} review */
export const endingOf = (review) =>
  ending(review.result, review).replace(/^You /, `${shortName(review, "you")} `);

/** @param {Arrangement} hand */
export const cardsOf = (hand) => [...hand.melds.flat(), ...hand.unmelded];

/**
 * The event that led to a position. With both hands face up, no draw is a secret any more.
 * @param {Review} review @param {number} step
 * @returns {HandEvent | null}
 */
export function eventBefore({ steps }, step) {
  const event = steps[step]?.event;
  if (event?.action !== "stock") return event ?? null;
  const [before, after] = [step - 1, step].map((at) => cardsOf(sideOf(steps[at].hands, event.who)));
  return { ...event, card: after.find((card) => !before.includes(card)) ?? null };
}

/** Such as "drew 9♦". @param {HandEvent} event */
export function deed({ action, card }) {
  if (action === "biggin") return "laid down all eleven cards";
  if (action === "pass" || !card) return "passed";
  const verb = { take: "took", stock: "drew", discard: "threw", knock: "threw" }[action];
  return `${verb} ${cardLabel(card)}${action === "knock" ? " and knocked" : ""}`;
}
