/**
 * A Gin board: two hands, the stock and the pile. It shows the position that it is given and
 * reports what the player does. It knows no rules, matches or server.
 */

import { cardBack, cardName } from "../common/cards.js";
import { listenForDrags } from "./drag.js";
import { Fan } from "./fan.js";
import { listenForArrows } from "./keys.js";
import { drawRow, Pile } from "./piles.js";

/** @import { Entry } from "./order.js" */
/** @import { PileLook } from "./piles.js" */

/**
 * The elements to draw in. The page places and sizes them; the piles take `--card-width`. To be
 * played on, the stock and the pile are buttons.
 * @typedef {Record<"hand" | "opponent" | "stock" | "pile", HTMLElement>} Parts
 *
 * @typedef {object} Position
 * @property {Entry[]} hand
 * @property {Entry[] | number} opponent cards face up, or how many lie face down
 * @property {number} stock
 * @property {string[]} pile top last
 * @property {string | null} [lifted]
 * @property {Record<string, string | HTMLElement>} [marks] pinned to a card, "stock" or "pile"
 * @property {{stock?: PileLook, pile?: PileLook}} [looks]
 * @property {(entry: Entry) => string} [describe] what a screen reader adds to a card's name
 * @property {boolean} [frozen] no card can be moved
 *
 * @typedef {object} Callbacks
 * @property {(card: string) => void} pressCard
 * @property {(pile: "stock" | "pile") => void} pressPile
 * @property {(pile: "stock" | "pile") => void} draw its top card was dragged to the hand
 * @property {(card: string) => void} discard it was dragged to the pile
 * @property {(order: string[], card: string) => void} reorder `order` is one that `arrange` takes
 */

export class Board {
  /** @type {Position | null} */
  position = null;
  /** @type {Fan | null} */
  #faceUp = null;
  #stock;
  #pile;

  /** @param {Parts} parts @param {Callbacks} [callbacks] without them it is only a picture */
  constructor(parts, callbacks) {
    this.parts = parts;
    this.hand = new Fan(parts.hand, callbacks?.pressCard);
    this.#stock = new Pile(parts.stock, "Stock");
    this.#pile = new Pile(parts.pile, "Pile");
    if (!callbacks) return;
    parts.stock.addEventListener("click", () => callbacks.pressPile("stock"));
    parts.pile.addEventListener("click", () => callbacks.pressPile("pile"));
    listenForDrags(this, callbacks);
    listenForArrows(this, callbacks);
  }

  /** @param {Position} position */
  show(position) {
    this.position = position;
    const { hand, opponent, stock, pile, marks = {}, looks = {} } = position;
    const top = pile.at(-1);
    this.hand.show(hand, position);
    this.#stock.show(
      { cards: ["back"], count: stock, spoken: "cards in the stock", mark: marks.stock },
      looks.stock,
    );
    // The card beneath shows while the top one is in flight.
    const spoken = top ? `top card ${cardName(top)}` : "empty";
    this.#pile.show({ cards: pile.slice(-2), spoken, mark: marks.pile }, looks.pile);

    const root = this.parts.opponent;
    if (Array.isArray(opponent)) {
      this.#faceUp ??= new Fan(root);
      this.#faceUp.show(opponent, position);
    } else {
      root.classList.add("board-backs");
      drawRow(root, [...Array(opponent).keys()].map(String), cardBack);
    }
  }

  /**
   * The face of a card, to fly it. In a hand that lies face down, the last back stands for it.
   * @param {keyof Parts} part @param {string | null} card
   */
  face(part, card) {
    const root = this.parts[part];
    if (part === "opponent" && !this.#faceUp) return root.lastElementChild?.firstElementChild;
    return root.querySelector(`[data-face="${card}"]`);
  }
}
