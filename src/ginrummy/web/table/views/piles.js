/** The stock, the pile, and what can be seen of the computer's hand. */

import { cardBack, cardElement, cardName } from "../../common/cards.js";
import { byId, el, setAttributes, setText } from "../../common/dom.js";
import { declared, mayPlay, mustDiscard } from "../options.js";
import { state } from "../state.js";
import { redraw } from "./redraw.js";

/** @import { Position } from "../position.js" */
/** @import { View } from "../types.js" */

const DRAWS_LEFT_TO_WARN = 6;

byId("stock").prepend(cardBack());

/** @param {View} view @param {number} count */
function drawStock(view, count) {
  const left = count - view.wall;
  const near = left <= DRAWS_LEFT_TO_WARN;
  const label = near ? `Wall in ${left}` : mayPlay("stock") ? "Draw" : "Stock";
  setText(byId("stock-count"), count);
  setText(byId("stock-label"), left ? label : "Wall");
  setAttributes(byId("stock"), {
    "data-ready": mayPlay("stock"),
    "data-warning": near,
    "data-tag": state.hint?.move === "stock" && "Hint",
  });
}

/** @param {string[]} pile */
function drawPile(pile) {
  // The card beneath shows while the top one is in flight.
  const visible = pile.slice(-2);
  redraw(byId("pile-cards"), visible, () => visible.map(cardElement));
  const top = pile.at(-1);
  const discarding = mustDiscard() && state.lifted !== null && !declared();
  setText(byId("pile-label"), mayPlay("take") ? "Take" : discarding ? "Discard" : "Pile");
  setText(byId("pile-name"), top ? `top card ${cardName(top)}` : "empty");
  setAttributes(byId("pile"), {
    "data-ready": mayPlay("take") || discarding,
    "data-tag": state.hint?.move === "take" && "Hint",
  });
}

/**
 * Keep a row's elements and let CSS space them, so that the others glide when one comes or goes.
 * @param {HTMLElement} row
 * @param {string[]} keys
 * @param {(key: string) => HTMLElement} make
 */
function drawRow(row, keys, make) {
  const old = /** @type {HTMLElement[]} */ ([...row.children]);
  for (const node of old) if (!keys.includes(node.dataset.key ?? "")) node.remove();
  for (const [at, key] of keys.entries()) {
    const kept = old.find((node) => node.dataset.key === key);
    const node = kept ?? row.appendChild(el("span", { "data-key": key }, make(key)));
    node.style.setProperty("--at", `${at}`);
  }
  row.style.setProperty("--count", `${keys.length}`);
}

/** @param {View} view @param {Position} position */
export function drawPiles(view, { stock, pile, opponent, pickups }) {
  drawStock(view, stock);
  drawPile(pile);
  drawRow(
    byId("opponent"),
    Array.from({ length: opponent }, (_, at) => `${at}`),
    cardBack,
  );
  drawRow(byId("pickups"), pickups, cardElement);
  byId("no-pickups").hidden = pickups.length > 0;
}
