/** What the coach says of one position: the move made in it, any other, and the luck before it. */

import { withChips } from "../common/cards.js";
import { capitalise, el } from "../common/dom.js";
import { moveName, reasonList, whyNot } from "../common/moves.js";
import { mention } from "../common/seats.js";
import { signed } from "../common/words.js";
import { cardsOf, decisionAt, deed, endingOf, eventBefore, GRADES, isError } from "./story.js";

/** @import { Advice } from "../common/api-types.js" */
/** @import { Moment } from "./screen.js" */
/** @import { Decision, Position, Review } from "./story.js" */

/** @param {Decision["grade"]} grade */
export const gradeMark = (grade) =>
  el("span", { class: `mark ${grade}`, role: "img", "aria-label": grade }, GRADES[grade]);

/** @param {Pick<Decision, "grade" | "loss">} judged */
export function gradeHeading({ grade, loss }) {
  const cost = loss < 0.05 ? "under 0.1" : loss.toFixed(1);
  return el(
    "h2",
    { class: grade },
    el("span", { class: "mark", "aria-hidden": "true" }, GRADES[grade]),
    isError({ grade }) ? capitalise(grade) : `${capitalise(grade)} move`,
    grade !== "best" && el("span", { class: "cost" }, ` cost ${cost} points`),
  );
}

/** @param {Record<string, string | undefined>} moves by their labels @param {string | null} top */
export function movesNamed(moves, top) {
  const rows = Object.entries(moves).flatMap(([label, move]) =>
    move ? [el("dt", {}, label), el("dd", {}, ...withChips(moveName(move, top)))] : [],
  );
  return el("dl", {}, ...rows);
}

/** @param {Decision} decision @param {Position} position @param {Review} review */
function verdict(decision, { pile_top: top }, { shared }) {
  const { played, best } = decision;
  return [
    gradeHeading(decision),
    movesNamed(
      {
        [shared ? "They chose" : "You chose"]: played,
        "Best was": played === best ? undefined : best,
      },
      top,
    ),
    reasonList(decision),
    el("p", { class: "note" }, "Why not another move? Press a card or a pile."),
  ];
}

/** @param {Review} review @param {number} step */
function undecided(review, step) {
  const next = eventBefore(review, step + 1);
  if (!next) {
    const summary = el("p", {}, el("span", { class: "tag" }, "Hand"), " ", review.summary);
    return [el("h2", {}, endingOf(review)), summary];
  }
  return [
    el("h2", {}, next.who === "you" ? "No choice here" : "Your opponent’s move"),
    el("p", {}, ...withChips(`Next: ${mention(review, next.who)} ${deed(next)}.`)),
  ];
}

/** @param {Position} position @param {number} step */
function luckInWords({ luck, luck_reasons: reasons }, step) {
  if (!reasons.length) return [];
  const title = `${step ? "The last draw" : "The deal"}: luck for you ${signed(luck, 1)}. `;
  return [el("p", { id: "luck" }, el("b", {}, title), ...withChips(reasons.join(" ")))];
}

/** @param {Review} review @param {Moment} moment @param {Advice} [advice] */
export function notesContent(review, { step, pressed }, advice) {
  const [decision, position] = [decisionAt(review, step), review.steps[step]];
  if (decision && pressed && advice) {
    const seen = { hand: cardsOf(position.hands.you), pile: position.pile };
    const wayBack = el("p", { class: "note" }, "Press it again for the move that was made.");
    return [...whyNot(advice.options, pressed, seen), wayBack];
  }
  const idle =
    pressed && !decision ? [el("p", {}, "There is no move of yours to weigh here.")] : [];
  const said = decision ? verdict(decision, position, review) : undecided(review, step);
  return [...said, ...idle, ...luckInWords(position, step)];
}
