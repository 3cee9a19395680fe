/** The lines of text on the table: what happened, what to do, and any hint or lesson. */

import { withChips } from "../../common/cards.js";
import { byId, el, redraw, setAttributes, setText } from "../../common/dom.js";
import { needsALook } from "../../common/friends.js";
import { addressOf, ownMatch, sourceOf } from "../../common/place.js";
import { friendName } from "../../common/seats.js";
import { settings } from "../../common/settings.js";
import { calledOff } from "../endings.js";
import { lesson } from "../guide.js";
import { isOver } from "../options.js";
import { LONGEST_NAME, prompt, turns, whoDealt, whoseTurn } from "../words.js";
import { fit } from "./fit.js";
import { drawHint, fitHint } from "./hint.js";

/** @import { State } from "../state.js" */
/** @import { View } from "../types.js" */

/** @param {Element} node @param {string} text its cards become chips */
export const say = (node, text) => redraw(node, text, () => [el("span", {}, ...withChips(text))]);

/** The showdown or the invitation lies over the play, and over its notes. @param {State} state */
const playHidden = ({ view, invitation, laidOff }) =>
  invitation !== null || (isOver(view) && laidOff !== null);

/** One note shows at a time. @param {State} state */
function noteToShow(state) {
  const { view, hint, hintWait, awaited, keyOffered } = state;
  const playing = !playHidden(state);
  if (playing && (hint || hintWait)) return "hint-note";
  if (playing && view?.practice) return "practice";
  if (awaited && needsALook(awaited)) return "awaited";
  if (keyOffered) return "key-offer";
  if (playing && view && settings.guide === "on") return "guide-note";
  if (awaited) return "awaited";
  return playing && settings.guide === "offer" ? "guide-offer" : null;
}

/** @param {View} view @param {NonNullable<View["practice"]>} practice */
function drawWaysBack(view, { shared }) {
  setAttributes(byId("leave-practice"), { href: addressOf(ownMatch()), hidden: Boolean(shared) });
  setAttributes(byId("practice-source"), { href: sourceOf(view) });
  setText(byId("practice-source"), shared ? "Back to the shared hand" : "Review");
}

/** @param {NonNullable<State["awaited"]>} match */
function otherMatch({ name: whole, turn, news }) {
  const letters = [...(whole ?? "")];
  const short =
    letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : whole;
  const name = friendName({ names: { friend: short } }) ?? "A friend";
  if (news === "rematch") return `${name} wants a rematch.`;
  if (news === "over") return `${name}’s match with you is over.`;
  if (news) return calledOff({ by: "friend", move: news }, name);
  return turn ? `${name} is waiting for you.` : `${name} is to move in your match.`;
}

/** @param {State} state */
function drawNote(state) {
  const { view, busy, awaited } = state;
  const shown = noteToShow(state);
  const place = byId(playHidden(state) ? "top-notes" : "notes");
  for (const note of [byId("awaited"), byId("key-offer")]) {
    if (note.parentElement !== place) place.append(note);
  }
  for (const note of byId("table").querySelectorAll(".note")) {
    setAttributes(note, { hidden: note.id !== shown });
  }
  byId("table").classList.toggle("noted", playHidden(state) && shown !== null);
  if (awaited) {
    setText(byId("awaited-text"), otherMatch(awaited));
    setAttributes(byId("awaited-link"), { href: addressOf(awaited.id) });
  }
  if (!view) return;
  if (view.practice) drawWaysBack(view, view.practice);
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
    "key-offer",
    "guide-offer",
    "guide-note",
    "verdict",
    "dead-outs",
  ];
  for (const id of fitted) fit(byId(id));
  fitHint();
}
