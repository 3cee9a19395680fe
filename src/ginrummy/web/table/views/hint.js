/** The note that holds a hint. */

import { withChips } from "../../common/cards.js";
import { byId, el, redraw } from "../../common/dom.js";
import { hintLines } from "../words.js";
import { fit } from "./fit.js";

/** @import { State } from "../state.js" */

const SMALLEST_PX = 12;
const MOST_LINES = 9;

/** @param {State} state */
export function drawHint(state) {
  const [lead = "", ...reasons] = hintLines(state);
  byId("hint-more").hidden = !state.hint;
  redraw(byId("hint-text"), [lead, reasons], () => [
    el(state.hint ? "strong" : "span", {}, ...withChips(lead)),
    el("ul", {}, ...reasons.map((reason) => el("li", {}, " ", ...withChips(reason)))),
  ]);
}

/** A hint that is too long for its note leaves its last reasons to the dialog, and then lines of its first. */
export function fitHint() {
  const note = byId("hint-note");
  if (note.hidden) return;
  const reasons = [...note.querySelectorAll("li")];
  for (const reason of reasons) reason.hidden = false;
  const { style } = byId("hint-text");
  style.removeProperty("--lines");
  while (!fit(note, SMALLEST_PX) && reasons.length > 1) reasons.pop()?.toggleAttribute("hidden");
  for (let lines = MOST_LINES; lines && !fit(note, SMALLEST_PX); lines--) {
    style.setProperty("--lines", `${lines}`);
  }
}
