/** The order of the cards in a hand, and which of them belong together. */

import { rankOf, suitOf } from "../common/cards.js";
import { pgettext } from "../common/language.js";

/**
 * A card in a row. A gap opens between groups; neighbours that share a band are tied by it.
 * It has a `row` only if the player has put it in one.
 * @typedef {{id: string, label: string, kind: "set" | "run" | "layoff"}} Band
 * @typedef {{card: string, group: string, band?: Band, row?: number}} Entry
 */

/** In an order made by hand, this stands between the first row and the second. */
export const ROW_BREAK = "/";

/** @param {string} a @param {string} b */
const byRank = (a, b) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b);

/** Black and red suits take turns, so that neighbours are easy to tell apart. */
const SUIT_ORDER = "cdsh";

/** @param {string} a @param {string} b */
const bySuit = (a, b) =>
  SUIT_ORDER.indexOf(a.charAt(1)) - SUIT_ORDER.indexOf(b.charAt(1)) || byRank(a, b);

const MELDS = { set: pgettext("meld", "Set"), run: pgettext("meld", "Run") };

/** @param {string[]} meld @param {number} index @returns {Entry[]} */
function meldEntries(meld, index) {
  const id = `meld ${index}`;
  const kind = new Set(meld.map(rankOf)).size === 1 ? "set" : "run";
  return meld
    .toSorted(byRank)
    .map((card) => ({ card, group: id, band: { id, label: MELDS[kind], kind } }));
}

/**
 * A hand as it lies at a showdown.
 * @param {string[][]} melds
 * @param {string[]} unmelded
 * @param {{cards: string[], label: string}} layoffs those that fit the other hand's melds
 * @returns {Entry[]}
 */
export function laidDown(melds, unmelded, { cards, label }) {
  /** @type {Band} */
  const band = { id: "layoff", kind: "layoff", label };
  return [
    ...melds.flatMap(meldEntries),
    ...cards.map((card) => ({ card, group: "layoff", band })),
    ...unmelded.toSorted(byRank).map((card) => ({ card, group: "deadwood" })),
  ];
}

/** @param {string[]} order @param {string} card */
function rowIn(order, card) {
  if (!order.includes(ROW_BREAK) || !order.includes(card)) return undefined;
  return Number(order.indexOf(card) > order.indexOf(ROW_BREAK));
}

/**
 * @param {string[]} hand
 * @param {string[][]} melds may be a move ahead of the hand or behind it
 * @param {"melds" | "rank" | "suit" | string[]} order a way to sort, or the player's own order
 * @returns {Entry[]}
 */
export function arrange(hand, melds, order) {
  const melded = melds.flatMap(meldEntries).filter(({ card }) => hand.includes(card));
  /** @param {string} card */
  const bandOf = (card) => melded.find((entry) => entry.card === card)?.band;
  if (order === "melds") {
    const loose = hand.filter((card) => !bandOf(card)).sort(byRank);
    return [...melded, ...loose.map((card) => ({ card, group: "deadwood" }))];
  }
  if (Array.isArray(order)) {
    const cards = [...new Set([...order, ...hand])].filter((card) => hand.includes(card));
    return cards.map((card) => ({ card, group: "", band: bandOf(card), row: rowIn(order, card) }));
  }
  return hand.toSorted(order === "rank" ? byRank : bySuit).map((card) => ({
    card,
    group: order === "suit" ? card.charAt(1) : "",
    band: bandOf(card),
  }));
}
