/** The map of what the opponent probably holds. */

import { cardChip, RANKS, SUITS } from "./cards.js";
import { el } from "./dom.js";
import { _, percent } from "./language.js";

/**
 * Every card of the deck, with its chance or with where it is known to be.
 * @param {Record<string, number>} holds for each unseen card
 * @param {{hand: string[], pickups: string[]}} seen any other seen card is in the pile
 * @param {string[]} [truth] the cards that the opponent really held, to be ringed
 */
export function holdsMap(holds, { hand, pickups }, truth = []) {
  /** @param {string} card */
  function cell(card) {
    const chance = pickups.includes(card) ? 1 : holds[card];
    const attributes = { "data-holds": card, class: chance === undefined && "seen" };
    // Translators: this and the next three say where a card is, in a very small box.
    const words = pickups.includes(card) ? _("held") : percent(chance ?? 0);
    const place = hand.includes(card) ? _("yours") : _("pile");
    const node = el("li", attributes, cardChip(card), " ", chance === undefined ? place : words);
    if (truth.includes(card)) {
      node.classList.add("truly-held");
      node.append(el("span", { class: "visually-hidden" }, ", ", _("really held")));
    }
    node.style.setProperty("--chance", `${chance ?? 0}`);
    return node;
  }
  const cards = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  return el("ul", { class: "holds-map" }, ...cards.map(cell));
}
