/** What is pinned to a card or a pile. */

import { setAttributes } from "../common/dom.js";

/** @param {HTMLElement} node @param {string | HTMLElement | undefined} mark a word, or a badge */
export function pin(node, mark) {
  setAttributes(node, { "data-tag": typeof mark === "string" && mark });
  const old = node.querySelector(".board-badge");
  if (old !== mark) old?.remove();
  if (mark instanceof HTMLElement) node.appendChild(mark).classList.add("board-badge");
}
