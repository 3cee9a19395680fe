/** Replaces an element's content only when what it shows has changed. */

import { withChips } from "../../common/cards.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * @param {Element} node
 * @param {unknown} content anything that JSON can hold
 * @param {() => (Node | string)[]} build
 */
export function redraw(node, content, build) {
  const key = JSON.stringify(content);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  node.replaceChildren(...build());
}

/** @param {Element} node @param {string} text its cards become chips */
export const say = (node, text) => redraw(node, text, () => withChips(text));
