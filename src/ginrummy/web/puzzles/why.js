/** After an answer: the coach's reasons, and where the puzzle came from. */

import { withChips } from "../common/cards.js";
import { note } from "../common/controls.js";
import { byId, el } from "../common/dom.js";
import { _, inParts } from "../common/language.js";
import { LEAKS } from "../common/leaks.js";
import { moveName, placeOf, rankedMoves, whyNot } from "../common/moves.js";
import { instead } from "./question.js";
import { comesBack } from "./record.js";

/** @import { MarkedAnswer, PuzzleMistake, PuzzlePosition } from "../common/api-types.js" */

/** @param {PuzzleMistake} mistake @param {string | undefined} top */
function origin({ match, hand, step, played, due_at: due }, top) {
  const href = `/review?${new URLSearchParams({ match, hand: `${hand}` })}#${step}`;
  const fate = due
    ? _("This puzzle comes back {when}.", { when: comesBack(due) })
    : _("You have now put that right.");
  const parts = {
    match: [el("a", { href }, _("your match"))],
    move: withChips(moveName(played, top)),
  };
  // Translators: {match} is the link "your match".
  return note(...inParts(_("In {match} you chose: {move}."), parts).flat(), " ", fate);
}

/** @param {MarkedAnswer} marked @param {string | undefined} top */
function about({ counted, first, mistake }, top) {
  const { name, lesson } = LEAKS[first.theme];
  const was = first.right
    ? _("That counts, and it was right.")
    : _("That counts, and it was wrong.");
  return [
    note(...inParts(_("The trap here: {trap}."), { trap: el("a", { href: lesson }, name) })),
    ...(mistake ? [origin(mistake, top)] : []),
    ...(counted ? [] : [note(_("You had answered this before."), " ", was)]),
    note(_("Why not another move? Press a card or a pile.")),
  ];
}

/** A wrong move's reasons compare it with the best, so they tell both. @param {MarkedAnswer} marked @param {PuzzlePosition} position */
export function showWhy(marked, position) {
  const { options, move, right } = marked;
  const top = position.pile.at(-1);
  const told = right ? options[0].move : move;
  const compared = options.filter((option, at) => at === 0 || option.move === told);
  const [heading, reasons] = whyNot(compared, placeOf(told), position).slice(-2);
  const better = withChips(instead(marked, top)[1]);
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
