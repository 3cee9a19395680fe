/** The arrow keys: choosing a card or a pile, and with Shift moving a card. */

/** @import { Board, Callbacks } from "./board.js" */

/**
 * Move a card one place. Crossing to the other row counts as a place, so no other card changes row.
 * @param {Board} board @param {Callbacks} callbacks @param {string} card @param {number} step
 */
function shift(board, callbacks, card, step) {
  const order = board.hand.order();
  const from = order.indexOf(card);
  if (board.position?.frozen || !order[from + step]) return;
  callbacks.reorder(order.toSpliced(from, 1).toSpliced(from + step, 0, card), card);
}

/**
 * @param {Board} board @param {Callbacks} callbacks @param {KeyboardEvent} event
 * @returns {boolean} whether the key is one of the board's
 */
function move(board, callbacks, { key, shiftKey, target }) {
  const { stock, pile } = board.parts;
  const slots = board.hand.slots();
  const at = slots.indexOf(/** @type {HTMLElement} */ (target));
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const card = slots[at]?.dataset.card;
  if (key === "ArrowUp") stock.focus();
  else if (key === "ArrowDown") slots.find((slot) => slot.tabIndex === 0)?.focus();
  else if (key === "Home" || key === "End") slots.at(key === "Home" ? 0 : -1)?.focus();
  else if (!step) return false;
  else if (!card) (step < 0 ? stock : pile).focus();
  else if (shiftKey) shift(board, callbacks, card, step);
  else slots.at((at + step) % slots.length)?.focus();
  return true;
}

/** @param {Board} board @param {Callbacks} callbacks */
export function listenForArrows(board, callbacks) {
  const { hand, stock, pile } = board.parts;
  for (const part of [hand, stock, pile]) {
    part.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (move(board, callbacks, event)) event.preventDefault();
    });
  }
}
