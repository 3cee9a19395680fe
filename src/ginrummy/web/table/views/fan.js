/** A hand of cards spread in a box, with bands under its melds. Each card keeps its element. */

import { el } from "../../common/dom.js";
import { layOut } from "../layout.js";
import { arrive } from "../motion.js";
import { update } from "../state.js";
import { redraw } from "./redraw.js";

/** @import { Box, Place } from "../layout.js" */
/** @import { Entry } from "../order.js" */

/** @param {HTMLElement} node @param {Omit<Place, "card">} place */
function position(node, { x, y, row, reach }) {
  node.style.cssText = `--x: ${x}px; --y: ${y}px; --row: ${row}; --reach: ${reach}px`;
  return node;
}

/**
 * @param {HTMLElement} root
 * @param {(card: string) => HTMLElement} makeSlot the element that holds a card's face
 * @param {{rowsFor: (box: Box) => 1 | 2, tappable: boolean}} shape
 */
export function createFan(root, makeSlot, { rowsFor, tappable }) {
  /** @type {Map<string, {slot: HTMLElement, place: Place}>} */
  const held = new Map();
  const bandLayer = root.appendChild(el("div", { class: "bands", "aria-hidden": "true" }));
  /** @type {Box} */
  let box = { width: 0, height: 0 };
  let resized = false;
  new ResizeObserver(() => {
    box = { width: root.clientWidth, height: root.clientHeight };
    resized = true;
    update();
  }).observe(root);

  /** @param {Place} place @param {number} at */
  function put(place, at) {
    const before = held.get(place.card);
    const slot = before?.slot ?? makeSlot(place.card);
    held.set(place.card, { slot, place });
    if (root.children[at] !== slot) {
      const focused = document.activeElement === slot;
      root.insertBefore(slot, root.children[at] ?? null);
      if (focused) slot.focus();
    }
    if (JSON.stringify(before?.place) !== JSON.stringify(place)) position(slot, place);
    if (!before || resized || !slot.firstElementChild) return slot;
    const [x, y] = [before.place.x - place.x, before.place.y - place.y];
    if (x || y) arrive(slot.firstElementChild, { transform: `translate(${x}px, ${y}px)` });
    return slot;
  }

  /**
   * @param {Entry[]} entries
   * @returns {HTMLElement[]} their slots
   */
  return function draw(entries) {
    const { width, places, bands } = layOut(entries, box, rowsFor(box), tappable);
    root.style.setProperty("--card-width", `${width}px`);
    for (const [card, { slot }] of held) {
      if (entries.some((entry) => entry.card === card)) continue;
      slot.remove();
      held.delete(card);
    }
    const slots = places.map(put);
    resized = false;
    redraw(bandLayer, bands, () =>
      bands.map(({ label, kind, ...place }) =>
        position(el("span", { class: `band ${kind}` }, label), place),
      ),
    );
    return slots;
  };
}
