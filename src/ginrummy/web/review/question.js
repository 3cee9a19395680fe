/** "Try again": asking for a move, and the verdict on the answer. */

import { withChips } from "../common/cards.js";
import { actions, button, note } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _, decimal } from "../common/language.js";
import { moveName, noMove, placeOf, reasonList } from "../common/moves.js";
import { judgement } from "./notes.js";
import { cardsOf, decisionAt, isError } from "./story.js";

/** @import { Advice, Option } from "../common/api-types.js" */
/** @import { Moment, Review } from "./story.js" */

/** @param {Option} tried @param {Option} played @param {string | null} top */
function againstTheGame(tried, played, top) {
  if (played === tried) return _("That is the move that was made.");
  const move = moveName(played.move, top);
  if (played.grade === "best") return _("In the game: {move}, which was best.", { move });
  return _("In the game: {move}, which cost {points}.", { move, points: decimal(played.loss, 1) });
}

/**
 * `settled` once the best move has been told. A poor answer does not tell it, so that the player
 * can go on trying.
 * @param {Review} review @param {Moment} moment @param {Advice | undefined} advice
 * @param {(moment: Moment) => void} go
 * @returns {{content: Node[], settled: boolean}}
 */
export function question(review, moment, advice, go) {
  const { hands, pile_top: top } = review.steps[moment.step];
  const options = advice?.options ?? [];
  /** @param {string | undefined} move */
  const find = (move) => options.find((option) => option.move === move);
  const meant = options.filter(({ move }) => placeOf(move) === moment.pressed);
  // A card that stands for one move is an answer in itself.
  const chosen = find(moment.tried) ?? (meant.length === 1 && meant[0]);
  const answer = moment.givenUp ? options[0] : chosen;

  function asking() {
    const { pressed } = moment;
    const hand = cardsOf(hands.you);
    const drawing = !options.some(({ move }) => hand.includes(placeOf(move)));
    const knocks = options.some(({ move }) => move.startsWith("knock"));
    let prompt = knocks
      ? _("Press the card to throw or knock with.")
      : _("Press the card to throw.");
    if (drawing) prompt = _("Press the stock or the pile.");
    if (!options.length) prompt = _("One moment…");
    else if (pressed) prompt = meant.length ? _("Knock, or play on?") : noMove(pressed, hand);
    // In the order of their names, since the order of the options would tell the answer.
    const moves = [...meant, ...options.filter(({ move }) => move === "biggin")].map((o) => o.move);
    const buttons = moves
      .toSorted()
      .map((tried) => button(moveName(tried, top), () => go({ ...moment, tried })));
    return [
      el("h2", {}, _("What would you play?")),
      el("p", {}, ...withChips(prompt)),
      actions(...buttons),
    ];
  }

  if (!answer) return { content: asking(), settled: false };

  const settled = !isError(answer);
  const played = find(decisionAt(review, moment.step)?.played);
  const moves = [[moment.givenUp ? _("Best is") : _("You chose"), answer.move]];
  if (settled && answer.grade !== "best") moves.push([_("Best is"), options[0].move]);
  const content = [
    ...judgement(answer, moves, top),
    settled ? reasonList(answer) : el("p", {}, _("There is a better move. Try another.")),
  ];
  // A move that was made and was good would give the answer away.
  if (played && (settled || isError(played))) {
    content.push(note(...withChips(againstTheGame(answer, played, top))));
  }
  return { content, settled };
}
