/** A reviewed hand, as the server sends it and as sentences. */

import { cardLabel } from "../../common/cards.js";
import { capitalise } from "../../common/dom.js";
import { counted, NAMES } from "../words.js";

/**
 * @typedef {import("../../fair/trace.js").Who} Who
 * @typedef {import("../../fair/trace.js").HandEvent} HandEvent
 * @typedef {import("../hands.js").Arrangement} Arrangement
 *
 * @typedef {object} Decision
 * @property {number} step the position in which it was made
 * @property {string} played
 * @property {string} best
 * @property {number} loss
 * @property {keyof typeof GRADES} grade
 * @property {string[]} reasons
 *
 * @typedef {object} Position
 * @property {HandEvent | null} event the one that led here
 * @property {Record<Who, Arrangement>} hands
 * @property {string | null} pile_top
 * @property {number} stock
 * @property {number} chance
 * @property {number | null} luck
 *
 * @typedef {object} Result
 * @property {string} outcome
 * @property {Who | null} knocker
 * @property {Who | null} winner
 * @property {number} points
 * @property {{card: string}[]} layoffs
 * @property {Record<Who, Arrangement>} arrangements
 *
 * @typedef {object} Review
 * @property {Decision[]} decisions
 * @property {Position[]} steps
 * @property {Result} result
 * @property {number} luck
 * @property {number} mistakes
 * @property {string} summary
 */

/** The signs are those of chess, so that colour is not the only signal. */
export const GRADES = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Decision} decision */
export const isError = ({ grade }) => grade !== "best" && grade !== "good";

/** @param {Review} review @param {number} step */
export const decisionAt = (review, step) => review.decisions.find((made) => made.step === step);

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
  const [before, after] = [step - 1, step].map((at) => cardsOf(steps[at].hands[event.who]));
  return { ...event, card: after.find((card) => !before.includes(card)) ?? null };
}

/** Such as "drew 9♦". @param {HandEvent} event */
export function deed({ action, card }) {
  if (action === "pass" || !card) return "passed";
  const verb = { take: "took", stock: "drew" }[action] ?? "threw";
  return `${verb} ${cardLabel(card)}${action === "knock" ? " and knocked" : ""}`;
}

/** A move as advice, such as "Take 9♦". @param {string} move @param {Position} position */
export function advice(move, position) {
  const [action, card] = move.split(" ");
  if (action === "take") return `Take ${cardLabel(position.pile_top ?? "")}`;
  if (action === "knock") return `Knock, discarding ${cardLabel(card)}`;
  if (action === "discard") return `Discard ${cardLabel(card)}`;
  return action === "stock" ? "Draw from the stock" : capitalise(action);
}

/** @param {Result} result */
export function ending({ outcome, winner, points }) {
  if (!winner) return "The wall: nobody scored";
  const how = { gin: "went gin", knock: "knocked" }[outcome] ?? "undercut";
  return `${NAMES[winner]} ${how} for ${counted(points, "point")}`;
}
