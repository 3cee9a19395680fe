/** The coach's ranked moves, as words and as elements. */

import { cardLabel, withChips } from "./cards.js";
import { el } from "./dom.js";
import { _, decimal, pgettext } from "./language.js";

/** @import { Option } from "./api-types.js" */

const LEAST_COST = 0.05;
const BEFORE_A_DRAW = 10;
/** @type {Record<string, string>} */
const GRADES = {
  best: pgettext("grade", "Best"),
  good: pgettext("grade", "Good"),
  inaccuracy: pgettext("grade", "Inaccuracy"),
  mistake: pgettext("grade", "Mistake"),
  blunder: pgettext("grade", "Blunder"),
};

/** @param {string} grade */
export const gradeName = (grade) => GRADES[grade];

/** Such as "Take 9♦". @param {string} move @param {string | null | undefined} top of the pile */
export function moveName(move, top) {
  const [action, card] = move.split(" ");
  if (action === "take") return _("Take {card}", { card: cardLabel(top ?? "") });
  if (action === "biggin") return _("Declare big gin");
  if (action === "knock") return _("Knock, discarding {card}", { card: cardLabel(card) });
  if (action === "discard") return _("Discard {card}", { card: cardLabel(card) });
  return action === "stock" ? _("Draw from the stock") : _("Pass");
}

/** The card, "pile" or "stock" that stands for a move on the board. @param {string} move */
export const targetOf = (move) => (move === "take" ? "pile" : (move.split(" ").at(-1) ?? ""));

/** The same; but at the opening the stock cannot be drawn, so it stands for a pass. @param {string} move */
export const placeOf = (move) => (move === "pass" ? "stock" : targetOf(move));

/** @param {Option} option @param {boolean} first */
export function costOf({ loss }, first) {
  if (first) return pgettext("cost of a move", "best");
  return loss < LEAST_COST ? _("as good") : _("costs {points}", { points: decimal(loss, 1) });
}

/** @param {Option} option @param {boolean} first */
const costLabel = (option, first) =>
  el("span", { class: "move-cost", "data-grade": option.grade }, costOf(option, first));

/** @param {{reasons: string[]}} option */
export const reasonList = ({ reasons }) =>
  el("ul", { class: "reasons" }, ...reasons.map((reason) => el("li", {}, ...withChips(reason))));

/**
 * Every move with its cost. Each opens to its reasons.
 * @param {Option[]} options the best first
 * @param {string | null | undefined} top of the pile
 */
export function rankedMoves(options, top) {
  const rows = options.map((option, at) => {
    const summary = el(
      "summary",
      {},
      el("span", {}, ...withChips(moveName(option.move, top))),
      " ",
      costLabel(option, at === 0),
    );
    return el("li", { "data-move": option.move }, el("details", {}, summary, reasonList(option)));
  });
  return el("ol", { class: "ranked-moves" }, ...rows);
}

/** Why a card or a pile stands for no legal move. @param {string} target @param {string[]} hand */
export function noMove(target, hand) {
  const drawn = hand.length > BEFORE_A_DRAW;
  if (hand.includes(target)) {
    if (!drawn) return _("You draw before you discard: press the stock or the pile.");
    return _("You have just taken {card}, so you cannot throw it this turn.", {
      card: cardLabel(target),
    });
  }
  return drawn ? _("You have drawn already: press a card.") : _("That draw is not allowed now.");
}

/**
 * "Why not this?": the moves that a card or a pile stands for, each with its cost and reasons.
 * @param {Option[]} options the best first
 * @param {string} target a card, "pile" or "stock"
 * @param {{hand: string[], pile: string[]}} position
 */
export function whyNot(options, target, { hand, pile }) {
  const asked = options.filter(({ move }) => placeOf(move) === target);
  if (!asked.length) return [el("p", {}, ...withChips(noMove(target, hand)))];
  return asked.flatMap((option) => {
    const name = el("span", {}, ...withChips(moveName(option.move, pile.at(-1))));
    const verdict = costLabel(option, option === options[0]);
    return [el("h2", { class: "move-verdict" }, name, " ", verdict), reasonList(option)];
  });
}
