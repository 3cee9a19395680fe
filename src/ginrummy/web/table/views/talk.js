/** The lines of text on the table: what happened, what to do, and any hint or lesson. */

import { withChips } from "../../common/cards.js";
import { byId, el, setText } from "../../common/dom.js";
import { settings } from "../../common/settings.js";
import { lesson } from "../guide.js";
import { state } from "../state.js";
import { advice, prompt, turns, whoDealt } from "../words.js";
import { redraw, say } from "./redraw.js";

function drawNote() {
  const { view, hint, busy } = state;
  byId("hint-note").hidden = !hint;
  byId("guide-offer").hidden = Boolean(hint) || settings.guide !== "offer";
  byId("guide-note").hidden = Boolean(hint) || settings.guide !== "on" || !view;
  if (!view) return;
  if (!busy) say(byId("lesson"), lesson(view));
  if (!hint) return;
  redraw(byId("hint-note"), [view.seq, hint], () => [
    el("strong", {}, ...withChips(`${advice(hint.move, view)}.`)),
    el("ul", {}, ...hint.reasons.map((reason) => el("li", {}, " ", ...withChips(reason)))),
  ]);
}

export function drawTalk() {
  const { view, shown, refusal, trouble } = state;
  setText(byId("trouble"), trouble);
  say(byId("prompt"), refusal || prompt());
  byId("prompt").classList.toggle("refusal", refusal !== "");
  drawNote();
  if (!view) return;
  const last = turns(view.events.slice(0, shown)).findLast(({ who }) => who === "computer");
  say(byId("last-turn"), last?.text ?? whoDealt(view));
}
