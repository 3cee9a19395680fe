/** Dragging a card: to the pile to discard it, along the hand to move it, or into the hand to draw. */

import { byId } from "../../common/dom.js";
import { choosePile, discard, moveCard, play } from "../actions.js";
import { fly } from "../motion.js";
import { declared, mayPlay } from "../options.js";

/** A press that moves less than this is a tap. */
const TAP_SLACK = 14;
const PILE_MARGIN = 24;

/** @param {Element} node @param {PointerEvent} at */
function within(node, { clientX: x, clientY: y }, margin = 0) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
}

/** @param {PointerEvent} at @returns {number} the place in the hand that is nearest */
function nearestPlace({ clientX: x, clientY: y }) {
  const distances = [...byId("hand").querySelectorAll("button")].map((button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {HTMLElement} source @param {PointerEvent} at */
function drop(source, at) {
  const { card } = source.dataset;
  const inHand = within(byId("hand"), at);
  if (card && inHand) moveCard(card, nearestPlace(at));
  else if (card && within(byId("pile"), at, PILE_MARGIN)) discard(card);
  else if (inHand && source.id === "stock") play("stock");
  else if (inHand) choosePile();
}

/** @param {HTMLElement} source @param {HTMLElement} face @param {PointerEvent} start */
function follow(source, face, start) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let dragging = false;

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== start.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    dragging ||= Math.hypot(x, y) > TAP_SLACK;
    if (!dragging) return;
    source.classList.add("dragged");
    face.style.setProperty("transform", `translate(${x}px, ${y}px)`);
    byId("pile").classList.toggle(
      "aimed-at",
      "card" in source.dataset && within(byId("pile"), event, PILE_MARGIN),
    );
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== start.pointerId) return;
    listening.abort();
    if (!dragging) return;
    const released = face.getBoundingClientRect();
    if (event.type === "pointerup") drop(source, event);
    source.classList.remove("dragged");
    byId("pile").classList.remove("aimed-at");
    face.style.removeProperty("transform");
    if (face.isConnected) fly({ node: face, from: released });
    // The click that follows a drag is not a tap.
    addEventListener("click", (click) => click.stopPropagation(), {
      capture: true,
      signal: AbortSignal.timeout(0),
    });
  }

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}

export function listenForDrags() {
  byId("play").addEventListener("pointerdown", (event) => {
    const source = event.target instanceof Element && event.target.closest("button");
    if (!source || event.button !== 0 || !event.isPrimary || declared()) return;
    if (source.classList.contains("pile") && !mayPlay(source.id === "stock" ? "stock" : "take"))
      return;
    const face = [...source.querySelectorAll(".card")].at(-1);
    if (face instanceof HTMLElement) follow(source, face, event);
  });
}
