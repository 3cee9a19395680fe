/** A hint while the guide is on: the coach's move, with a reason in the lessons' words alone. */

import { cardLabel } from "../../common/cards.js";
import { _ } from "../../common/language.js";
import { inARow, isMelded, needs, ONE_MELD, pairOf, pileGain } from "./cards.js";

/** @import { Option } from "../../common/api-types.js" */
/** @import { View } from "../state.js" */

/** @param {View} view @param {boolean} taking @param {boolean} best */
function whyDraw(view, taking, best) {
  const [gain, card] = [pileGain(view), cardLabel(view.pile_top ?? "")];
  if (!view.legal.includes("take")) return [_("You both passed, so there is no other move.")];
  const fits = gain
    ? _("{card} makes a meld with {cards}.", gain.named)
    : _("{card} adds no meld to your hand.", { card });
  if (!best || taking === Boolean(gain)) return [fits, gain?.borrows ? ONE_MELD : ""];
  return taking
    ? [fits, _("But a hint looks further ahead than the guide, and prefers it to a hidden card.")]
    : [fits, _("But a hint looks further ahead than the guide, and prefers a hidden card.")];
}

/** @param {View} view @param {string} code @param {boolean} best */
function whyDiscard(view, code, best) {
  const named = { deadwood: view.after_discard[code] };
  const [pair, mayKnock] = [pairOf(view, code), Object.keys(view.knocks).length > 0];
  const leaves = isMelded(view, code)
    ? _("It is in a meld, and without it your deadwood is {deadwood}.", named)
    : _("It is in no meld, and without it your deadwood is {deadwood}.", named);
  if (!best) return [leaves, pair ? needs(pair) : ""];
  if (mayKnock) return [leaves, _("You could knock, but playing on is likely to do better.")];
  const kept = view.basics.partners.find((cards) => !cards.includes(code));
  return [
    leaves,
    kept ? _("You keep {cards}, one card short of a meld.", { cards: inARow(kept) }) : "",
  ];
}

/** @param {View} view @param {string} move @param {boolean} best */
function why(view, move, best) {
  const [action, card] = move.split(" ");
  const deadwood = view.after_discard[card];
  if (action === "discard") return whyDiscard(view, card, best);
  if (action !== "knock" && action !== "biggin") return whyDraw(view, action === "take", best);
  if (!deadwood) return [_("All your cards are then in melds, which earns a bonus.")];
  return [
    _("You score if your opponent ends with more deadwood than your {deadwood}.", { deadwood }),
  ];
}

/**
 * A verdict, and then its reasons.
 * @param {View} view @param {string} code @param {string} move its name
 * @param {Option} [asked] the move, if it is not the hint's own
 */
export function plainHint(view, code, move, asked) {
  let verdict = _("{sentence}.", { sentence: move });
  if (asked) {
    verdict = ["best", "good"].includes(asked.grade)
      ? _("{move}: nearly as good.", { move })
      : _("{move}: not as good.", { move });
  }
  return [verdict, ...why(view, code, !asked).filter(Boolean)];
}
