/** The player's cards. */

import { cardElement, cardName } from "../../common/cards.js";
import { byId, el, setAttributes } from "../../common/dom.js";
import { handEntries } from "../options.js";
import { state } from "../state.js";
import { createFan } from "./fan.js";

/** @import { View } from "../types.js" */

const upright = matchMedia("(orientation: portrait)");

/** @param {string} card */
const makeButton = (card) =>
  el("button", { type: "button", class: "slot", "data-card": card }, cardElement(card));

const drawFan = createFan(byId("hand"), makeButton, {
  rowsFor: () => (upright.matches ? 2 : 1),
  tappable: true,
});

/** @param {View} view */
export function drawHand(view) {
  const entries = handEntries();
  const buttons = drawFan(entries);
  // The hand is one stop for the Tab key; the arrow keys move within it.
  const stop =
    buttons.find((button) => button === document.activeElement) ??
    buttons.find((button) => button.dataset.card === (state.lifted ?? view.drawn)) ??
    buttons[0];
  const hinted = state.hint?.move.split(" ")[1];

  for (const [at, { card, band }] of entries.entries()) {
    const button = buttons[at];
    if (!button) continue;
    const role = band ? `in a ${band.label.toLowerCase()}` : "deadwood";
    const tag = (card === hinted && "Hint") || (card === view.drawn && "New");
    const notes = [card === view.drawn && "just drawn", card === hinted && "the hint"];
    setAttributes(button, {
      "aria-label": [cardName(card), role, ...notes].filter(Boolean).join(", "),
      "aria-pressed": String(card === state.lifted),
      "data-tag": tag,
      tabindex: button === stop ? 0 : -1,
    });
  }
}
