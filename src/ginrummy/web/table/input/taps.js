/** Clicks and taps on the table. Enter and Space arrive here too, as clicks. */

import { byId } from "../../common/dom.js";
import * as actions from "../actions.js";
import { startGuide, stopGuide } from "../guide.js";
import { declared, passingUpGin } from "../options.js";
import { hurry } from "../playback.js";
import { swapSeats } from "../session.js";
import { state } from "../state.js";
import { isDoubleClick, isSlip, onPress } from "./slips.js";

/** @param {MouseEvent} click */
function tapTable(click) {
  const control = click.target instanceof Element && click.target.closest("button, a, .note");
  if (!control) {
    if (state.busy) hurry();
    else if (!declared()) actions.backOut();
    return;
  }
  const card = control.getAttribute("data-card");
  if (!card || isSlip(click, card)) return;
  // After a double click's first half has discarded a card, its second half lands on another;
  // after it has raised the question about gin, the second half is no answer.
  if (!isDoubleClick(click) || (card === state.lifted && !passingUpGin())) actions.chooseCard(card);
}

export function listenForTaps() {
  byId("table").addEventListener("click", tapTable);
  const controls = {
    stock: () => actions.play("stock"),
    pile: actions.choosePile,
    pass: () => actions.play("pass"),
    knock: actions.knock,
    hint: actions.toggleHint,
    back: actions.backOut,
    "discard-anyway": () => state.lifted && actions.discard(state.lifted),
    "sort-melds": () => actions.sortBy("melds"),
    "sort-rank": () => actions.sortBy("rank"),
    "sort-suit": () => actions.sortBy("suit"),
    next: actions.carryOn,
    swap: swapSeats,
    "guide-start": startGuide,
    "guide-decline": stopGuide,
    "guide-stop": stopGuide,
  };
  for (const [id, action] of Object.entries(controls)) onPress(byId(id), action);
  byId("other-melds").addEventListener("click", actions.nextArrangement);
}
