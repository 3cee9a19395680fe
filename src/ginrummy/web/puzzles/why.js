/** After an answer: the coach's reasons, and where the puzzle came from. */

import { withChips } from "../common/cards.js";
import { byId, el } from "../common/dom.js";
import { LEAKS } from "../common/leaks.js";
import { moveName, placeOf, rankedMoves, whyNot } from "../common/moves.js";
import { instead } from "./question.js";
import { comesBack } from "./record.js";

/** @import { MarkedAnswer, PuzzleMistake, PuzzlePosition } from "../common/api-types.js" */

/** @param {...(Node | string)} words */
const note = (...words) => el("p", { class: "note" }, ...words);

/** @param {PuzzleMistake} mistake @param {string | undefined} top */
function origin({ match, hand, step, played, due_at: due }, top) {
  const href = `/review?${new URLSearchParams({ match, hand: `${hand}` })}#${step}`;
  const fate = due ? `This puzzle comes back ${comesBack(due)}.` : "You have now put that right.";
  const chose = withChips(` you chose: ${moveName(played, top)}. ${fate}`);
  return note("In ", el("a", { href }, "your match"), ...chose);
}

/** @param {MarkedAnswer} marked @param {string | undefined} top */
function about({ counted, first, mistake }, top) {
  const { name, lesson } = LEAKS[first.theme];
  const was = first.right ? "right" : "wrong";
  return [
    note("The trap here: ", el("a", { href: lesson }, name.toLowerCase()), "."),
    ...(mistake ? [origin(mistake, top)] : []),
    ...(counted ? [] : [note(`You had answered this before. That counts, and it was ${was}.`)]),
    note("Why not another move? Press a card or a pile."),
  ];
}

/** A wrong move's reasons compare it with the best, so they tell both. @param {MarkedAnswer} marked @param {PuzzlePosition} position */
export function showWhy(marked, position) {
  const { options, move, right } = marked;
  const top = position.pile.at(-1);
  const told = right ? options[0].move : move;
  const compared = options.filter((option, at) => at === 0 || option.move === told);
  const [heading, reasons] = whyNot(compared, placeOf(told), position).slice(-2);
  const better = withChips(`Why it is better to ${instead(options[0].move, move, top)}:`);
  byId("verdict").replaceChildren(heading, right ? "" : el("p", {}, ...better), reasons);
  byId("about").replaceChildren(...about(marked, top));
  byId("ranked").replaceChildren(rankedMoves(options, top));
  byId("every-move").removeAttribute("open");
}

/** @param {MarkedAnswer} marked @param {PuzzlePosition} position @param {string} place */
export function showWhyNot({ options }, position, place) {
  byId("verdict").replaceChildren(...whyNot(options, place, position));
  byId("verdict").scrollIntoView({ block: "nearest" });
}
