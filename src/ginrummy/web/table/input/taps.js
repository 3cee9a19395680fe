/** Clicks and taps on the table. Enter and Space arrive here too, as clicks. */

import { byId } from "../../shared/dom.js";
import { changeSetting, settings } from "../../shared/settings.js";
import * as actions from "../actions.js";
import { announce } from "../announce.js";
import { declared } from "../options.js";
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
  // After a double click's first half has discarded a card, its second half lands on another.
  if (!isDoubleClick(click) || card === state.lifted) actions.chooseCard(card);
}

function startGuide() {
  changeSetting("guide", "on");
  announce(byId("lesson").textContent ?? "");
}

export function carryOn() {
  // The guide is for one hand, and its offer too.
  if (settings.guide !== "off") changeSetting("guide", "off");
  actions.carryOn();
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
    next: carryOn,
    swap: swapSeats,
    "guide-start": startGuide,
    "guide-decline": () => changeSetting("guide", "off"),
    "guide-stop": () => changeSetting("guide", "off"),
  };
  for (const [id, action] of Object.entries(controls)) onPress(byId(id), action);
  byId("other-melds").addEventListener("click", actions.nextArrangement);
}
