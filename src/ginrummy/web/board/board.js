/**
 * A Gin board: two hands, the stock and the pile. It shows the position that it is given and
 * reports what the player does. It knows no rules, matches or server.
 */

import { cardBack, cardElement, cardName } from "../common/cards.js";
import { el, redraw, setAttributes, setText } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { Fan, pin } from "./fan.js";
import { listenForArrows, listenForDrags } from "./input.js";

/** @import { Entry } from "./order.js" */

/**
 * The elements to draw in. The page places and sizes them; the piles take `--card-width`. To be
 * played on, the stock and the pile are buttons.
 * @typedef {Record<"hand" | "opponent" | "stock" | "pile", HTMLElement>} Parts
 *
 * `ready` lights a pile up as one to press; only a `draggable` one gives its top card to a drag.
 * @typedef {{label?: string, ready?: boolean, draggable?: boolean, warning?: boolean}} PileLook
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

class Pile {
  #root;
  #name;
  #cards = el("span", { "aria-hidden": "true" });
  #label = el("span", { class: "band" });
  #count = el("span", { class: "count", "aria-hidden": "true" });
  #spoken = el("span", { class: "visually-hidden" });

  /** @param {HTMLElement} root @param {string} name */
  constructor(root, name) {
    this.#root = root;
    this.#name = name;
    root.classList.add("board-pile");
    root.replaceChildren(this.#cards, this.#label, " ", this.#spoken, this.#count);
    this.show({ cards: [], spoken: "" });
  }

  /**
   * @param {{cards: string[], spoken: string, count?: number, mark?: string | HTMLElement}} content
   *   the card "back" lies face down
   * @param {PileLook} [look]
   */
  show({ cards, spoken, count, mark }, { label = this.#name, ready, warning } = {}) {
    redraw(this.#cards, cards, () =>
      cards.map((card) => (card === "back" ? cardBack() : cardElement(card))),
    );
    setText(this.#label, label);
    setText(this.#count, count ?? "");
    setText(this.#spoken, spoken);
    setAttributes(this.#root, { "data-ready": ready, "data-warning": warning });
    pin(this.#root, mark);
  }
}

/**
 * Keep a row's elements and let CSS space them, so that the others glide when one comes or goes.
 * @param {HTMLElement} row @param {string[]} keys @param {(key: string) => HTMLElement} make
 */
export function drawRow(row, keys, make) {
  row.classList.add("board-row");
  const old = /** @type {HTMLElement[]} */ ([...row.children]);
  for (const node of old) if (!keys.includes(node.dataset.key ?? "")) node.remove();
  for (const [at, key] of keys.entries()) {
    const kept = old.find((node) => node.dataset.key === key);
    const node = kept ?? row.appendChild(el("span", { "data-key": key }, make(key)));
    node.style.setProperty("--at", `${at}`);
  }
  row.style.setProperty("--count", `${keys.length}`);
}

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
    this.#stock = new Pile(parts.stock, _("Stock"));
    this.#pile = new Pile(parts.pile, _("Pile"));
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
    const left = ngettext("{count} card in the stock", "{count} cards in the stock", stock);
    this.#stock.show(
      { cards: ["back"], count: stock, spoken: left, mark: marks.stock },
      looks.stock,
    );
    // The card beneath shows while the top one is in flight.
    const spoken = top ? _("top card {card}", { card: cardName(top) }) : _("empty");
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
