/** A reviewed hand, as the server sends it and as sentences. */

import { cardChip } from "../common/cards.js";
import { _, inParts } from "../common/language.js";
import { opponentIn, seatName, sideOf } from "../common/seats.js";
import { ending } from "../common/words.js";

/** @import { Decision, Event as HandEvent, HandReview, Laid } from "../common/api-types.js" */
/** @import { Named, Who } from "../common/seats.js" */

/**
 * @typedef {HandReview & Named & Setting} Review
 *
 * What the page around the review provides.
 * @typedef {object} Setting
 * @property {string} path of the hand in the API
 * @property {{number: number, chances: number[]}[]} hands for the chart, this one among them
 * @property {string} match empty if the hand is someone else's, and shared
 *
 * What is on show.
 * @typedef {object} Moment
 * @property {number} step
 * @property {string} [pressed] a card, "pile" or "stock"
 * @property {boolean} [trying] the player is asked for a move, and shown only what they saw then
 * @property {string} [tried] their answer
 * @property {boolean} [givenUp]
 */

const DEEDS = {
  // Translators: each move is told beside its player's name in a list, of "you", and of another.
  take: [_("took {card}"), _("You took {card}"), _("{name} took {card}")],
  stock: [_("drew {card}"), _("You drew {card}"), _("{name} drew {card}")],
  discard: [_("threw {card}"), _("You threw {card}"), _("{name} threw {card}")],
  pass: [_("passed"), _("You passed"), _("{name} passed")],
  knock: [
    _("threw {card} and knocked"),
    _("You threw {card} and knocked"),
    _("{name} threw {card} and knocked"),
  ],
  biggin: [
    _("laid down all eleven cards"),
    _("You laid down all eleven cards"),
    _("{name} laid down all eleven cards"),
  ],
};

/** @param {Pick<Decision, "grade">} judged */
export const isError = ({ grade }) => grade !== "best" && grade !== "good";

/** @param {Review} review */
export const errorsIn = (review) => review.decisions.filter(isError);

/** @param {Review} review @param {number} step */
export const decisionAt = (review, step) => review.decisions.find((made) => made.step === step);

/** @param {Review} review */
export const otherSeat = ({ steps }) => opponentIn(steps[0].hands);

/** A seat in one word. In a shared review, the reader is not the player. @param {Review} review @param {Who} who */
export const shortName = ({ match }, who) =>
  !match && who === "you" ? _("Sharer") : seatName({}, who);

/** The sharer is told of as a friend would be. @param {Review} review */
export const endingOf = ({ result, match, names }) =>
  !match && result.winner === "you"
    ? ending({ ...result, winner: "friend" }, { names: { friend: _("Sharer") } })
    : ending(result, { names });

/** @param {string} title */
// Translators: makes a sentence of a title, such as "You went gin for 92 points".
export const fullStop = (title) => _("{title}.", { title });

/** @param {Laid} hand */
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
export const deed = ({ action, card }) =>
  inParts(DEEDS[action][0], { card: card && cardChip(card) });

/** Such as "You drew 9♦". @param {Review} review @param {HandEvent} event */
export function told(review, { who, action, card }, name = shortName(review, who)) {
  const sentence = DEEDS[action][who === "you" && review.match ? 1 : 2];
  return inParts(sentence, { name, card: card && cardChip(card) });
}
