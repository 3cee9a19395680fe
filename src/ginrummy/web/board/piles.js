/** A pile of cards, and a row of them. */

import { cardBack, cardElement } from "../common/cards.js";
import { el, redraw, setAttributes, setText } from "../common/dom.js";
import { pin } from "./mark.js";

/**
 * `ready` lights a pile up as one to press; only a `draggable` one gives its top card to a drag.
 * @typedef {{label?: string, ready?: boolean, draggable?: boolean, warning?: boolean}} PileLook
 */

export class Pile {
  #root;
  #name;
  #cards = el("span", { "aria-hidden": "true" });
  #label = el("span", { class: "band" });
  #count = el("span", { class: "count" });
  #spoken = el("span", { class: "visually-hidden" });

  /** @param {HTMLElement} root @param {string} name */
  constructor(root, name) {
    this.#root = root;
    this.#name = name;
    root.classList.add("board-pile");
    root.replaceChildren(this.#cards, this.#label, " ", this.#count, " ", this.#spoken);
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
 * @param {HTMLElement} row
 * @param {string[]} keys
 * @param {(key: string) => HTMLElement} make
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
