/** Putting words and parts on the page, by their ids, and saying them to a screen reader. */

import { spoken, withChips } from "../common/cards.js";
import { byId, el, redraw, setText } from "../common/dom.js";
import { _ } from "../common/language.js";

const LINES_KEPT = 8;
const SMALLEST_PX = 13;

/** @param {string} sentence */
function ended(sentence) {
  // Translators: adds the full stop at which a screen reader pauses.
  return /[\p{STerm}…]$/u.test(sentence) ? sentence : _("{sentence}.", { sentence });
}

/** @param {...string} sentences */
export function announce(...sentences) {
  const log = byId("announcer");
  const said = sentences.filter(Boolean).map(ended);
  if (said.length) log.append(el("p", {}, spoken(said.join(" "))));
  while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/** @param {Record<string, unknown>} parts */
export function showIf(parts) {
  for (const [id, shown] of Object.entries(parts)) byId(id).hidden = !shown;
}

/** @param {Record<string, string | number>} texts */
export function write(texts) {
  for (const [id, text] of Object.entries(texts)) setText(byId(id), text);
}

/** @param {string} id @param {string} text its cards become chips */
export const say = (id, text) => redraw(byId(id), text, () => [el("span", {}, ...withChips(text))]);

/**
 * Text has a fixed room, so that nothing moves. What is too long for it is set smaller.
 * @param {HTMLElement} node @param {number} smallest in pixels
 * @returns {boolean} whether it fits now
 */
export function fit(node, smallest = SMALLEST_PX) {
  const overflows = () =>
    node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
  node.style.removeProperty("font-size");
  if (!overflows()) return true;
  let size = Number.parseFloat(getComputedStyle(node).fontSize);
  while (overflows() && size > smallest) {
    size = Math.max(size - 1, smallest);
    node.style.fontSize = `${size}px`;
  }
  return !overflows();
}
