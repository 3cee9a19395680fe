/** A position on the board, with the calculator's count and then the coach's advice. */

import { Board } from "../board/board.js";
import { arrange } from "../board/order.js";
import { cardLabel, withChips } from "../common/cards.js";
import { button } from "../common/controls.js";
import { byId, el, setText } from "../common/dom.js";
import { HAND_SIZE } from "../common/fair/trace.js";
import { holdsMap } from "../common/holds.js";
import { _, ngettext } from "../common/language.js";
import { gradeName, placeOf, rankedMoves, whyNot } from "../common/moves.js";
import { contextOf, opponentOf, termsOf } from "./form.js";
import { placeOf as placeIn } from "./picker.js";

/** @import { Calculation, PositionAdvice } from "../common/api-types.js" */
/** @import { Setup } from "./address.js" */
/** @import { Placed } from "./picker.js" */

/** @typedef {{setup: Setup, placed: Placed, calculation: Calculation, advice?: PositionAdvice}} Answer */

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
function drawBoard({ setup, placed, calculation, advice }, lifted) {
  const marks = advice ? { [placeOf(advice.options[0].move)]: gradeName("best") } : {};
  const passes = advice?.options.some(({ move }) => move === "pass");
  board.show({
    hand: arrange(placed.cards, calculation.arrangement.melds, "melds"),
    opponent: 0,
    stock: advice?.stock ?? (setup.stock ? Number(setup.stock) : fullStock(placed)),
    pile: placed.pile,
    lifted,
    marks,
    looks: { stock: { label: passes ? _("Pass") : _("Stock") } },
    describe: ({ card }) => marks[card] ?? "",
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

/** The move that the address asks about, under the best, with which its reasons compare it. @param {Answer} answer */
function compare(answer) {
  const { setup, placed, advice } = answer;
  const [best, ...others] = advice?.options ?? [];
  const asked = others.find(({ move }) => move === setup.ask);
  if (!asked) return ask();
  const position = { hand: placed.cards, pile: placed.pile };
  const [heading] = whyNot([best], placeOf(best.move), position);
  const verdict = whyNot([best, asked], placeOf(asked.move), position).slice(-2);
  byId("verdict").replaceChildren(heading, ...verdict);
  drawBoard(answer, placeOf(asked.move));
}

/** The calculator's discard, set beside the coach's if they differ. @param {Answer} answer */
function leastDeadwood({ calculation: { discard, after_discard: kept }, advice }) {
  if (!discard || !kept) return [];
  const values = { card: cardLabel(discard), deadwood: kept.deadwood };
  const fact = withChips(
    kept.deadwood
      ? _("Throwing {card} leaves the least deadwood, {deadwood}.", values)
      : _("Throwing {card} makes gin.", values),
  );
  if (!advice) return kept.deadwood ? [...fact, " ", _("That need not be the best move.")] : fact;
  if (placeOf(advice.options[0].move) === discard) return fact;
  const why = button(_("Why not {card}?", values), () => ask(discard));
  return [...fact, " ", _("That is only a count: the coach weighs the whole position."), " ", why];
}

/** What the coach still needs, if anything. @param {Placed} placed */
export function lacking({ cards, pile }) {
  if (cards.length < HAND_SIZE)
    return _("For advice, give ten cards before a draw, or eleven after.");
  if (cards.length === HAND_SIZE && !pile.length)
    return _(
      "For advice on the draw, give the pile. For advice on a knock or a discard, add the card that you would put down.",
    );
  return "";
}

/** @param {Answer | null} answer */
export function showAnswer(answer) {
  shown = answer;
  byId("answer").hidden = !answer;
  if (!answer) return;
  const { setup, placed, calculation, advice } = answer;
  const { deadwood } = calculation.arrangement;
  const count = ngettext(
    "{count} card, deadwood {deadwood}",
    "{count} cards, deadwood {deadwood}",
    placed.cards.length,
    { deadwood },
  );
  setText(byId("count"), count);
  for (const id of ["piles", "context"]) byId(id).hidden = Boolean(lacking(placed));
  const context = [contextOf(setup, placed.pickups), advice ? termsOf(advice) : ""];
  const aside = setup.upcard && !placeIn(placed, setup.upcard) ? setup.upcard : "";
  if (advice && aside) context.push(_("{card} is out of play.", { card: cardLabel(aside) }));
  byId("context").replaceChildren(...withChips(context.join(" ").trim()));
  byId("least").replaceChildren(...leastDeadwood(answer));
  setText(byId("lacking"), lacking(placed));
  for (const id of ["advice", "details"]) byId(id).hidden = !advice;
  drawBoard(answer);
  if (!advice) return;
  setText(byId("opponent"), opponentOf(setup));
  const missing = Math.max(0, fullStock(placed) - advice.stock - (aside ? 1 : 0));
  const leftOut = ngettext(
    "Your pile leaves out {count} discard.",
    "Your pile leaves out {count} discards.",
    missing,
  );
  setText(byId("missing"), leftOut);
  byId("forgotten").hidden = !missing;
  byId("no-pile").hidden = placed.pile.length + missing > 0;
  byId("ranked").replaceChildren(rankedMoves(advice.options, placed.pile.at(-1)));
  byId("holds").replaceChildren(holdsMap(advice.holds, { ...placed, hand: placed.cards }));
  compare(answer);
}
