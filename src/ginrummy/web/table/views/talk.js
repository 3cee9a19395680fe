/** The lines of text on the table: what happened, what to do, and any hint or lesson. */

import { withChips } from "../../common/cards.js";
import { byId, el, redraw, setAttributes, setText } from "../../common/dom.js";
import { seatName } from "../../common/seats.js";
import { settings } from "../../common/settings.js";
import { lesson } from "../guide.js";
import { addressOf, ownMatch, sourceOf } from "../place.js";
import { prompt, turns, whoDealt, whoseTurn } from "../words.js";
import { fit } from "./fit.js";
import { drawHint, fitHint } from "./hint.js";

/** @import { State } from "../state.js" */
/** @import { View } from "../types.js" */

/** @param {Element} node @param {string} text its cards become chips */
export const say = (node, text) => redraw(node, text, () => [el("span", {}, ...withChips(text))]);

/** One note shows at a time. @param {State} state */
function noteToShow({ view, hint, hintWait, awaited }) {
  if (hint || hintWait) return "hint-note";
  if (view?.practice) return "practice";
  if (awaited) return "awaited";
  if (settings.guide === "offer") return "guide-offer";
  return settings.guide === "on" && view ? "guide-note" : null;
}

/** @param {View} view @param {NonNullable<View["practice"]>} practice */
function drawWaysBack(view, { shared }) {
  setAttributes(byId("leave-practice"), { href: addressOf(ownMatch()), hidden: Boolean(shared) });
  setAttributes(byId("practice-source"), { href: sourceOf(view) });
  setText(byId("practice-source"), shared ? "Back to the shared hand" : "Review");
}

/** @param {string} name @param {NonNullable<State["awaited"]>} match */
function otherMatch(name, { turn, news }) {
  if (news === "rematch") return `${name} wants a rematch.`;
  if (news === "over") return `${name}’s match with you is over.`;
  return turn ? `${name} is waiting for you.` : `${name} is to move in your match.`;
}

/** @param {State} state */
function drawNote(state) {
  const { view, busy, awaited } = state;
  const shown = noteToShow(state);
  for (const note of byId("notes").children) setAttributes(note, { hidden: note.id !== shown });
  if (!view) return;
  if (view.practice) drawWaysBack(view, view.practice);
  if (awaited) {
    const name = seatName({ names: { friend: awaited.name } }, "friend");
    setText(byId("awaited-text"), otherMatch(name, awaited));
    setAttributes(byId("awaited-link"), { href: addressOf(awaited.id) });
  }
  if (!busy) say(byId("lesson"), lesson(state, view));
  drawHint(state);
}

/** @param {State} state */
export function drawTalk(state) {
  const { view, shown, notice, trouble } = state;
  say(byId("prompt"), trouble || notice || prompt(state));
  byId("prompt").classList.toggle("notice", notice !== "");
  byId("prompt").classList.toggle("trouble", trouble !== "");
  drawNote(state);
  const title = [whoseTurn(state), "Gin Rummy"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  if (!view) return;
  const last = turns(view, view.events.slice(0, shown)).findLast(({ who }) => who !== "you");
  say(byId("last-turn"), last?.text ?? whoDealt(view));
}

export function fitText() {
  const fitted = [
    "prompt",
    "last-turn",
    "practice",
    "awaited",
    "guide-offer",
    "guide-note",
    "verdict",
    "dead-outs",
  ];
  for (const id of fitted) fit(byId(id));
  fitHint();
}
