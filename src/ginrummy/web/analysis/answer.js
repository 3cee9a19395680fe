/** A position on the board, with the calculator's count and then the coach's advice. */

import { Board } from "../board/board.js";
import { arrange } from "../board/order.js";
import { cardChip, cardLabel, withChips } from "../common/cards.js";
import { byId, el, setText } from "../common/dom.js";
import { HAND_SIZE } from "../common/fair/trace.js";
import { holdsMap } from "../common/holds.js";
import { placeOf, rankedMoves, whyNot } from "../common/moves.js";
import { counted } from "../common/words.js";

/** @import { Advice, Calculation } from "../common/api-types.js" */
/** @import { Placed } from "./picker.js" */

/** @typedef {{placed: Placed, context: string, stock?: number, calculation: Calculation, advice?: Advice}} Answer */

const DECK_SIZE = 52;

/** @type {Answer | null} */
let shown = null;

const ignore = () => {};
const parts = { hand: byId("hand"), stock: byId("stock-pile"), pile: byId("discard-pile") };
const board = new Board(
  { ...parts, opponent: el("div") },
  { pressCard: ask, pressPile: ask, draw: ignore, discard: ignore, reorder: ignore },
);

/** The stock, if the pile lists every discard. @param {Placed} placed */
const fullStock = ({ cards, pile }) => DECK_SIZE - HAND_SIZE - cards.length - pile.length;

/** @param {Answer} answer @param {string} [lifted] */
function drawBoard({ placed, calculation, advice, stock = fullStock(placed) }, lifted) {
  const best = advice?.options[0].move;
  const passes = advice?.options.some(({ move }) => move === "pass");
  board.show({
    hand: arrange(placed.cards, calculation.arrangement.melds, "melds"),
    opponent: 0,
    stock,
    pile: placed.pile,
    lifted,
    marks: best ? { [placeOf(best)]: "Best" } : {},
    looks: { stock: { label: passes ? "Pass" : "Stock" } },
    describe: ({ card }) => (best && placeOf(best) === card ? "best" : ""),
    frozen: true,
  });
}

/** The best move; or, for a card or a pile that was pressed, its moves. @param {string} [target] */
function ask(target) {
  if (!shown?.advice) return;
  const { options } = shown.advice;
  const position = { hand: shown.placed.cards, pile: shown.placed.pile };
  const verdicts = target
    ? whyNot(options, target, position)
    : whyNot(options.slice(0, 1), placeOf(options[0].move), position);
  byId("verdict").replaceChildren(...verdicts);
  drawBoard(shown, target);
  if (target) byId("verdict").firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** The calculator's discard, set beside the coach's if they differ. @param {Answer} answer */
function leastDeadwood({ calculation: { discard, after_discard: kept }, advice }) {
  if (!discard || !kept) return [];
  const outcome = kept.deadwood ? `leaves the least deadwood, ${kept.deadwood}.` : "makes gin.";
  const fact = ["Throwing ", cardChip(discard), ` ${outcome}`];
  if (!advice) return kept.deadwood ? [...fact, " That need not be the best move."] : fact;
  if (placeOf(advice.options[0].move) === discard) return fact;
  const label = withChips(`Why not ${cardLabel(discard)}?`);
  const why = el("button", { type: "button", class: "button" }, ...label);
  why.addEventListener("click", () => ask(discard));
  return [...fact, " That is only a count: the coach weighs the whole position. ", why];
}

/** What the coach still needs, if anything. @param {Placed} placed */
export function lacking({ cards, pile }) {
  if (cards.length < HAND_SIZE) return "For advice, give ten cards before a draw, or eleven after.";
  if (cards.length === HAND_SIZE && !pile.length) return "For advice on the draw, give the pile.";
  return "";
}

/** @param {Answer | null} answer */
export function showAnswer(answer) {
  shown = answer;
  byId("answer").hidden = !answer;
  if (!answer) return;
  const { placed, calculation, advice } = answer;
  const size = counted(placed.cards.length, "card");
  setText(byId("count"), `${size}, deadwood ${calculation.arrangement.deadwood}`);
  for (const id of ["piles", "context"]) byId(id).hidden = Boolean(lacking(placed));
  byId("context").replaceChildren(...withChips(answer.context));
  byId("least").replaceChildren(...leastDeadwood(answer));
  setText(byId("lacking"), lacking(placed));
  for (const id of ["advice", "details"]) byId(id).hidden = !advice;
  drawBoard(answer);
  if (!advice) return;
  const missing = fullStock(placed) - (answer.stock ?? fullStock(placed));
  const guess = `Your pile leaves out ${counted(missing, "discard")}. The coach guesses at them,`;
  setText(
    byId("forgotten"),
    missing ? `${guess} so its advice is rougher, above all on the risk of an undercut.` : "",
  );
  byId("no-pile").hidden = placed.pile.length + missing > 0;
  byId("ranked").replaceChildren(rankedMoves(advice.options, placed.pile.at(-1)));
  byId("holds").replaceChildren(holdsMap(advice.holds, { ...placed, hand: placed.cards }));
  ask();
}
