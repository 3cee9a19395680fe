/** What the coach says of one position: the move made in it, and the best one. */

import { withChips } from "../../common/cards.js";
import { capitalise, el } from "../../common/dom.js";
import { NAMES } from "../words.js";
import { advice, decisionAt, deed, ending, eventBefore, GRADES, isError } from "./story.js";

/** @typedef {import("./story.js").Decision} Decision */

/** @param {Decision["grade"]} grade */
export const gradeMark = (grade) =>
  el("span", { class: `mark ${grade}`, role: "img", "aria-label": grade }, GRADES[grade]);

/** @param {Decision} decision @param {import("./story.js").Position} position */
function verdict(decision, position) {
  const { grade, played, best, loss, reasons } = decision;
  const mark = el("span", { class: "mark", "aria-hidden": "true" }, GRADES[grade]);
  const title = isError(decision) ? capitalise(grade) : `${capitalise(grade)} move`;
  const cost = loss < 0.05 ? "under 0.1" : loss.toFixed(1);
  /** @param {string} name @param {string} move */
  const row = (name, move) => [
    el("dt", {}, name),
    el("dd", {}, ...withChips(advice(move, position))),
  ];
  return [
    el(
      "h2",
      { class: grade },
      mark,
      title,
      played !== best && el("span", { class: "cost" }, ` cost ${cost} points`),
    ),
    el("dl", {}, ...row("You chose", played), ...(played === best ? [] : row("Best was", best))),
    el("ul", {}, ...reasons.map((reason) => el("li", {}, ...withChips(reason)))),
  ];
}

/** @param {import("./story.js").Review} review @param {number} step */
export function notesContent(review, step) {
  const decision = decisionAt(review, step);
  if (decision) return verdict(decision, review.steps[step]);
  const next = eventBefore(review, step + 1);
  if (!next)
    return [
      el("h2", {}, ending(review.result)),
      el("p", {}, el("span", { class: "tag" }, "Hand"), " ", review.summary),
    ];
  return [
    el("h2", {}, next.who === "you" ? "No choice here" : "The computer’s move"),
    el("p", {}, ...withChips(`Next: ${NAMES[next.who].toLowerCase()} ${deed(next)}.`)),
  ];
}
