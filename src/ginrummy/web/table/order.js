/** The order of the cards in a hand, and which of them belong together. */

import { rankOf, suitOf } from "../common/cards.js";
import { load, save } from "../common/storage.js";

/** @import { Arrangement, View } from "./types.js" */

/**
 * A card in a row. A gap opens between groups; neighbours that share a band are tied by it.
 * @typedef {{id: string, label: string, kind: "meld" | "layoff"}} Band
 * @typedef {{card: string, group: string, band?: Band}} Entry
 */

/** @param {string} a @param {string} b */
export const byRank = (a, b) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b);

/** Black and red suits take turns, so that neighbours are easy to tell apart. */
const SUIT_ORDER = "cdsh";

/** @param {string} a @param {string} b */
const bySuit = (a, b) =>
  SUIT_ORDER.indexOf(a.charAt(1)) - SUIT_ORDER.indexOf(b.charAt(1)) || byRank(a, b);

/**
 * @param {string[]} meld
 * @param {number} index
 * @returns {Entry[]}
 */
export function meldEntries(meld, index) {
  const id = `meld ${index}`;
  const label = new Set(meld.map(rankOf)).size === 1 ? "Set" : "Run";
  return meld
    .toSorted(byRank)
    .map((card) => ({ card, group: id, band: { id, label, kind: "meld" } }));
}

/**
 * @param {string[]} hand
 * @param {Arrangement} arrangement may be a move ahead of the hand or behind it
 * @param {"melds" | "rank" | "suit" | string[]} order a way to sort, or the player's own order
 * @returns {Entry[]}
 */
export function arrange(hand, arrangement, order) {
  const melded = arrangement.melds.flatMap(meldEntries).filter(({ card }) => hand.includes(card));
  /** @param {string} card */
  const bandOf = (card) => melded.find((entry) => entry.card === card)?.band;
  if (order === "melds") {
    const loose = hand.filter((card) => !bandOf(card)).sort(byRank);
    return [...melded, ...loose.map((card) => ({ card, group: "deadwood" }))];
  }
  const cards = Array.isArray(order)
    ? [...new Set([...order, ...hand])].filter((card) => hand.includes(card))
    : hand.toSorted(order === "rank" ? byRank : bySuit);
  return cards.map((card) => ({
    card,
    group: order === "suit" ? card.charAt(1) : "",
    band: bandOf(card),
  }));
}

/** @param {View} view */
export const handKey = (view) => `${view.id}/${view.hand_number}`;

/** A match and a practice hand may both be open, so a few orders are kept. */
const ORDERS_KEPT = 4;

/** @param {View} view @returns {string[] | null} */
export function loadOwnOrder(view) {
  const order = load("orders")?.[handKey(view)];
  return Array.isArray(order) ? order : null;
}

/** @param {View} view @param {string[] | null} order */
export function saveOwnOrder(view, order) {
  const others = Object.entries(load("orders") ?? {}).filter(([key]) => key !== handKey(view));
  save("orders", Object.fromEntries([...others, [handKey(view), order]].slice(-ORDERS_KEPT)));
}
