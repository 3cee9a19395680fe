/** What the guide and its hints say of the player's cards. The server has found the melds. */

import { cardLabel, rankOf } from "../../common/cards.js";
import { _ } from "../../common/language.js";

/** @import { View } from "../state.js" */

const MOST_ON_ONE_LINE = 4;
export const ONE_MELD = _("A card can be in only one meld.");

/** @param {string[]} cards */
export const inARow = (cards) =>
  cards.map(cardLabel).join(cards.length > MOST_ON_ONE_LINE ? " " : "\u00a0");

/** @param {string[]} cards two or more of a meld */
const ofOneRank = ([first, second]) => rankOf(first) === rankOf(second);

/** @param {View} view @param {string} card */
export const isMelded = ({ arrangement }, card) => !arrangement.unmelded.includes(card);

/** What the face-up card does for the hand, if anything. @param {View} view */
export function pileGain({ basics, arrangement, pile_top: top }) {
  if (!basics.pile_meld || !top) return null;
  const others = basics.pile_meld.filter((card) => card !== top);
  const longer = arrangement.melds.some((meld) => meld.join() === others.join());
  const kind = ofOneRank(others) ? "set" : "run";
  const named = { card: cardLabel(top), cards: inARow(others) };
  const borrows = !longer && others.some((card) => !arrangement.unmelded.includes(card));
  return { named, borrows, kind: /** @type {const} */ (`${longer ? "longer" : "new"} ${kind}`) };
}

/** @param {string[]} pair */
export const needs = (pair) =>
  ofOneRank(pair)
    ? _("{cards} are one card short of a set.", { cards: inARow(pair) })
    : _("{cards} are one card short of a run.", { cards: inARow(pair) });

/** @param {View} view @param {string} card */
export const pairOf = ({ basics }, card) => basics.partners.find((pair) => pair.includes(card));
