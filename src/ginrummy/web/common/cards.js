/** Cards as names and as elements. A card is its code, such as "Td". */

import { backArt, faceArt } from "./card-art.js";
import { el } from "./dom.js";
import { _, pgettext } from "./language.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "cdhs";
export const SUIT_SYMBOLS = "♣♦♥♠";
/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: pgettext("rank", "ace"),
  T: "10",
  J: pgettext("rank", "jack"),
  Q: pgettext("rank", "queen"),
  K: pgettext("rank", "king"),
};
const LABEL = /((?:10|[2-9AJQK])[♣♦♥♠])/g;

/** @param {string} card @returns {number} 0 for an ace, up to 12 */
export const rankOf = (card) => RANKS.indexOf(card.charAt(0));

/** @param {string} card @returns {number} 0 for clubs, up to 3 */
export const suitOf = (card) => SUITS.indexOf(card.charAt(1));

/** @param {string} card @returns {string} such as "10♦" */
export const cardLabel = (card) =>
  card.charAt(0).replace("T", "10") + SUIT_SYMBOLS.charAt(suitOf(card));

/** @param {string} card @returns {string} such as "queen of spades" */
export function cardName(card) {
  const rank = RANK_NAMES[card[0]] ?? card[0];
  return [
    _("{rank} of clubs", { rank }),
    _("{rank} of diamonds", { rank }),
    _("{rank} of hearts", { rank }),
    _("{rank} of spades", { rank }),
  ][suitOf(card)];
}

/** @param {string} label */
const fromLabel = (label) =>
  label.slice(0, -1).replace("10", "T") + SUITS.charAt(SUIT_SYMBOLS.indexOf(label.slice(-1)));

/**
 * A card's face. Its width is the CSS variable `--card-width`.
 * @param {string} card
 */
export function cardElement(card) {
  const attributes = { class: `card suit-${card[1]}`, role: "img", "aria-label": cardName(card) };
  return el("span", { ...attributes, "data-face": card }, faceArt(card));
}

export function cardBack() {
  return el("span", { class: "card card-back", "aria-hidden": "true" }, backArt());
}

/**
 * A card's label in its suit's colour, for use in a line of text.
 * @param {string} card
 */
export function cardChip(card) {
  const attributes = { class: `chip suit-${card[1]}`, role: "img", "aria-label": cardName(card) };
  return el("span", attributes, cardLabel(card));
}

/**
 * A sentence with each label in it, such as "9♦", turned into a chip.
 * @param {string} text
 */
export function withChips(text) {
  return text.split(LABEL).map((part, index) => (index % 2 ? cardChip(fromLabel(part)) : part));
}

/**
 * A sentence with each label in it spelled out, for a screen reader.
 * @param {string} text
 */
export function spoken(text) {
  return text.replace(LABEL, (label) => cardName(fromLabel(label)));
}
