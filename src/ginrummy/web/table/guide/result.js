/** The guide at the end of a hand: why it scored what it did. */

import { cardLabel } from "../../common/cards.js";
import { _ } from "../../common/language.js";
import { other, sideOf } from "../../common/seats.js";
import { inARow, isMelded } from "./cards.js";

/** @import { Result, View } from "../state.js" */
/** @typedef {Record<"knocked" | "left" | "cards" | "bonus" | "points", string | number>} Named */

/** @param {boolean} yours @param {Named} named */
const gin = (yours, named) =>
  yours
    ? _(
        "All your cards are in melds, so you score a bonus of {bonus} plus your opponent’s {left} deadwood, {points} in all.",
        named,
      )
    : _(
        "All your opponent’s cards are in melds, which scores a bonus of {bonus} plus your {left} deadwood, {points} in all.",
        named,
      );

/** @param {boolean} yours @param {Named} named */
function counts(yours, named) {
  if (!named.cards) {
    return yours
      ? _("You knocked with {knocked} deadwood, and your opponent had {left}.", named)
      : _("Your opponent knocked with {knocked} deadwood, and you had {left}.", named);
  }
  return yours
    ? _(
        "You knocked with {knocked} deadwood. Your opponent added {cards} to your melds (laying off), leaving {left}.",
        named,
      )
    : _(
        "Your opponent knocked with {knocked} deadwood. You added {cards} to their melds (laying off), leaving {left}.",
        named,
      );
}

/** @param {boolean} yours @param {boolean} undercut @param {Named} named */
function score(yours, undercut, named) {
  if (undercut) {
    return yours
      ? _(
          "That is no higher, so you are undercut: they score {bonus} plus the difference, {points} in all.",
          named,
        )
      : _(
          "That is no higher, so you undercut them: you score {bonus} plus the difference, {points} in all.",
          named,
        );
  }
  return yours
    ? _("Yours is lower, so you score the difference: {points}.", named)
    : _("Theirs is lower, so they score the difference: {points}.", named);
}

/** @param {View} view @param {Result} result @returns {string[]} */
export function explainResult(view, result) {
  const { outcome, knocker, arrangements, layoffs, bonus, points, multiplier } = result;
  if (!knocker) {
    return view.knock_limit
      ? [_("A hand scores only if someone knocks in time.")]
      : [_("A hand scores only if someone goes gin in time.")];
  }
  const yours = knocker === "you";
  const [knocked, left] = [knocker, other(view, knocker)].map(
    (who) => sideOf(arrangements, who).deadwood,
  );
  const cards = inARow(layoffs.map(({ card }) => card));
  const named = { knocked, left, cards, bonus, points: points / multiplier };
  const rearranged = !yours && layoffs.some(({ card }) => isMelded(view, card));
  const doubled = _("The upcard, {card}, was a spade, which doubles that to {points}.", {
    card: cardLabel(view.upcard),
    points,
  });
  return [
    ...(knocked
      ? [counts(yours, named), score(yours, outcome === "undercut", named)]
      : [gin(yours, named)]),
    ...(multiplier > 1 ? [doubled] : []),
    ...(rearranged ? [_("Your own melds were changed to leave the least.")] : []),
  ];
}
