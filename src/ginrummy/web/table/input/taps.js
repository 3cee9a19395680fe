/** Clicks and taps on the table's controls. Enter and Space arrive here too, as clicks. */

import { byId } from "../../common/dom.js";
import { ignoreDoubleTaps, swallow } from "../../common/double-taps.js";
import { showingResult } from "../options.js";

/** @import { Actions } from "../actions.js" */
/** @import { Guide } from "../guide.js" */
/** @import { State } from "../state.js" */

/** @param {State} state @param {Actions} actions @param {Guide} guide */
export function listenForTaps(state, actions, guide) {
  ignoreDoubleTaps();
  /** A press while a result is being shown finishes the showing, and does nothing else. */
  const finishResult = (/** @type {Event} */ click) => {
    if (!showingResult(state) || document.querySelector("dialog[open]")) return;
    swallow(click);
    actions.hurry();
  };
  addEventListener("click", finishResult, { capture: true });

  // The path is the one at the time of the click: a card that it discarded has left the page.
  byId("table").addEventListener("click", (click) => {
    const onControl = click
      .composedPath()
      .some((node) => node instanceof Element && node.matches("button, a, .note"));
    if (!onControl) actions.pressFelt();
  });

  const controls = {
    pass: () => actions.play("pass"),
    knock: () => actions.knock(),
    "big-gin": () => actions.bigGin(),
    "plain-gin": () => actions.plainGin(),
    hint: () => actions.toggleHint(),
    undo: () => actions.takeBack(),
    back: () => actions.backOut(),
    "other-melds": () => actions.nextArrangement(),
    "discard-anyway": () => actions.discardAnyway(),
    "sort-melds": () => actions.sortBy("melds"),
    "sort-rank": () => actions.sortBy("rank"),
    "sort-suit": () => actions.sortBy("suit"),
    next: () => actions.carryOn(),
    swap: () => actions.swapSeats(),
    "decline-rematch": () => actions.callOffRematch("decline"),
    "withdraw-rematch": () => actions.callOffRematch("withdraw"),
    nudge: () => actions.nudge(),
    "hand-nudge": () => actions.nudge(),
    "menu-nudge": () => actions.nudge(),
    "guide-start": () => guide.start(),
    "guide-decline": () => guide.stop(),
    "guide-stop": () => guide.stop(),
  };
  for (const [id, action] of Object.entries(controls)) byId(id).addEventListener("click", action);
}
