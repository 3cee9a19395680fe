/**
 * Dragging a card: to the pile to discard it, along the hand to move it, or into the hand to draw.
 * The arrow keys choose a card or a pile, and with Shift move a card.
 */

import { fly } from "./motion.js";
import { ROW_BREAK } from "./order.js";

/** @import { Board, Callbacks } from "./board.js" */

/** A press that moves less than this is a tap. */
const TAP_SLACK = 14;

/** @param {Element} node @param {PointerEvent} at */
function within(node, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/**
 * The hand's order with a card dropped into it. Every other card stays in its row.
 * @param {Board} board @param {string} card @param {PointerEvent} at
 */
function orderAfterDrop({ hand, parts }, card, { clientX: x, clientY: y }) {
  const order = hand.order();
  const split = order.indexOf(ROW_BREAK);
  const rows = split < 0 ? [order] : [order.slice(0, split), order.slice(split + 1)];
  const { top, height } = parts.hand.getBoundingClientRect();
  const target = y < top + height / 2 ? rows[0] : rows.at(-1);

  return rows.flatMap((row, index) => {
    const others = row.filter((held) => held !== card);
    if (row === target) {
      // In its own row it takes the place of the card under it; in the other it goes between two.
      const share = row.includes(card) ? 1 : 0.5;
      const passed = row.filter((held) => {
        const { left = 0, width = 0 } = hand.slot(held)?.getBoundingClientRect() ?? {};
        return left + share * width < x;
      });
      others.splice(passed.length, 0, card);
    }
    return index ? [ROW_BREAK, ...others] : others;
  });
}

/**
 * @param {HTMLElement} source @param {PointerEvent} start @param {(at: PointerEvent) => void} drop
 * @param {(at: PointerEvent | null) => void} [over] told where the card is, and null at the end
 */
function follow(source, start, drop, over) {
  const face = /** @type {HTMLElement[]} */ ([...source.querySelectorAll(".card")]).at(-1);
  if (!face || start.button !== 0 || !start.isPrimary) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let dragging = false;

  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== start.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    dragging ||= Math.hypot(x, y) > TAP_SLACK;
    if (!dragging) return;
    source.classList.add("dragged");
    face.style.setProperty("transform", `translate(${x}px, ${y}px)`);
    over?.(event);
  };

  /** @param {PointerEvent} event */
  const end = (event) => {
    if (event.pointerId !== start.pointerId) return;
    listening.abort();
    if (!dragging) return;
    const released = face.getBoundingClientRect();
    // The position may have changed under the drag, and taken its card away.
    if (event.type === "pointerup" && face.isConnected) drop(event);
    over?.(null);
    source.classList.remove("dragged");
    face.style.removeProperty("transform");
    if (face.isConnected) fly({ node: face, from: released });
    // The click that follows a drag is not a tap.
    addEventListener("click", (click) => click.stopPropagation(), {
      capture: true,
      signal: AbortSignal.timeout(0),
    });
  };

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}

/** @param {Board} board @param {Callbacks} callbacks */
export function listenForDrags(board, callbacks) {
  const { hand, pile } = board.parts;
  /** @param {PointerEvent | null} at */
  const aim = (at) => pile.classList.toggle("aimed-at", at !== null && within(pile, at));

  hand.addEventListener("pointerdown", (start) => {
    const slot = start.target instanceof Element ? start.target.closest("button") : null;
    const card = slot?.dataset.card;
    if (!card || board.position?.frozen) return;
    const drop = (/** @type {PointerEvent} */ at) => {
      if (within(pile, at)) return callbacks.discard(card);
      if (!within(hand, at)) return;
      const order = orderAfterDrop(board, card, at);
      if (order.join() !== board.hand.order().join()) callbacks.reorder(order, card);
    };
    follow(slot, start, drop, aim);
  });

  for (const name of /** @type {const} */ (["stock", "pile"])) {
    const source = board.parts[name];
    source.addEventListener("pointerdown", (start) => {
      if (!board.position?.looks?.[name]?.draggable) return;
      follow(source, start, (at) => within(hand, at) && callbacks.draw(name));
    });
  }
}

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
function arrow(board, callbacks, { key, shiftKey, target }) {
  const { stock, pile } = board.parts;
  const slots = board.hand.slots();
  const at = slots.indexOf(/** @type {HTMLElement} */ (target));
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const card = slots[at]?.dataset.card;
  if (key === "ArrowUp") stock.focus();
  else if (key === "ArrowDown") board.hand.focus();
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
      if (arrow(board, callbacks, event)) event.preventDefault();
    });
  }
}
