/** Every move of a hand with its cost, a turn to a line. Each opens the position in which it was made. */

import { byId, el, setAttributes } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { gradeName } from "../common/moves.js";
import { signed } from "../common/words.js";
import { gradeMark } from "./notes.js";
import { decisionAt, deed, endingOf, eventBefore, isError, shortName } from "./story.js";

/** @import { Decision } from "../common/api-types.js" */
/** @import { Moment, Review } from "./story.js" */

/** @param {Decision | undefined} decision */
function costOf(decision) {
  if (!decision || decision.loss < 0.05) return [];
  const mark = isError(decision) && gradeMark(decision.grade);
  const cost = el("span", { class: `loss ${decision.grade}` }, signed(-decision.loss, 1));
  return [" ", el("span", { class: "judged" }, mark, " ", cost)];
}

/** @param {Review} review */
function keyToMarks({ thresholds }) {
  const { inaccuracy } = thresholds;
  const good = ngettext(
    "Good, loses under {count} point",
    "Good, loses under {count} points",
    inaccuracy,
  );
  /** @param {string} grade @param {string} meaning */
  const row = (grade, meaning) => el("li", {}, gradeMark(grade), meaning);
  const errors = Object.entries(thresholds).map(([grade, points]) =>
    row(grade, _("{grade}, from {points}", { grade: gradeName(grade), points })),
  );
  return [row("best", gradeName("best")), row("good", good), ...errors];
}

/** @param {Review} review */
function tally({ number, luck, mistakes }) {
  const values = { luck: signed(luck), mistakes: signed(-mistakes) };
  const figures = el("span", { class: "note" }, _("luck {luck}, mistakes {mistakes}", values));
  return el("h2", {}, _("Hand {number}", { number }), " ", figures);
}

/** @param {Review} review @param {(step: number) => void} go */
export function moveRecord(review, go) {
  byId("record").prepend(tally(review));
  byId("key").append(...keyToMarks(review));
  const list = byId("moves");

  const buttons = [...review.steps.keys()].map((step) => {
    const event = eventBefore(review, step + 1);
    const words = el("span", {}, ...(event ? deed(event) : [endingOf(review)]));
    const button = el("button", { type: "button" }, words, ...costOf(decisionAt(review, step)));
    button.addEventListener("click", () => go(step));
    const name = event && el("span", {}, shortName(review, event.who));
    const endsTurn = event && ["discard", "knock", "biggin"].includes(event.action);
    if (endsTurn) list.lastElementChild?.append(button);
    else list.append(el("li", { class: event?.who ?? "ending" }, name, button));
    return button;
  });

  /** Only the current move is a tab stop; the arrow keys reach the rest. @param {Moment} moment */
  return function show({ step }) {
    for (const [at, button] of buttons.entries()) {
      setAttributes(button, { "aria-current": at === step && "step", tabindex: at !== step && -1 });
    }
    const current = buttons[step];
    if (list.contains(document.activeElement)) current.focus();
    // Not scrollIntoView, which would also move the page away from the cards.
    const hidden = Math.abs(current.offsetTop - list.scrollTop - list.clientHeight / 2);
    if (hidden > list.clientHeight / 2 - current.offsetHeight) {
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
  };
}
