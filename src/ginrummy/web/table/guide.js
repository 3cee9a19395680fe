/** The guide: a few words on whatever the player is facing, until a hand has been scored. */

import { _, ngettext } from "../common/language.js";
import { friendName, mention, other, sideOf } from "../common/seats.js";
import { changeSetting, settings } from "../common/settings.js";
import { OUTCOMES } from "./endings.js";
import { declared, discardsMade, friendsTurn, knockOnOffer, mayPlay } from "./options.js";
import { announce } from "./output.js";

/** @import { Result, State, View } from "./state.js" */

const MELDS = _("Make melds: three or four of a rank, or runs in one suit, like {run}.", {
  run: "4♥ 5♥ 6♥",
});

/** The opponent, to begin a sentence. @param {View} view */
const subject = (view) =>
  friendName(view) ?? (view.kind === "friend" ? _("Your friend") : _("The computer"));

/** @param {View} view */
function undercutWarning(view) {
  const name = friendName(view);
  if (name) return _("If {name}’s deadwood turns out as low as yours, you are undercut.", { name });
  return view.kind === "friend"
    ? _("If your friend’s deadwood turns out as low as yours, you are undercut.")
    : _("If the computer’s deadwood turns out as low as yours, you are undercut.");
}

/** @param {State} state @param {View} view */
function discardLesson(state, view) {
  const knock = knockOnOffer(state);
  const { knock_limit: limit, house } = view;
  if (declared(state)) return undercutWarning(view);
  if (mayPlay(state, "biggin")) {
    return _(
      "Eleven cards in melds is big gin. It needs no discard, and earns a bonus of {bonus}.",
      { bonus: house.big_gin_bonus ?? 0 },
    );
  }
  if (knock?.deadwood === 0) {
    return _("Ten cards in melds is gin. It earns a bonus of {bonus}, and cannot be beaten.", {
      bonus: house.gin_bonus,
    });
  }
  if (knock) {
    return _(
      "Your deadwood is low enough to knock. That ends the hand, and the lower deadwood scores.",
    );
  }
  if (discardsMade(view) % 2 === 0) {
    return _("Cards outside melds are deadwood. Discard a high one that has no partners.");
  }
  const goal = limit
    ? _("At {limit} or less you can knock.", { limit })
    : _("This hand needs 0: gin.");
  return `${_("Deadwood adds up your unmelded cards: aces 1, court cards 10.")} ${goal}`;
}

/** @param {State} state @param {View} view */
export function lesson(state, view) {
  if (friendsTurn(view)) return MELDS;
  if (view.phase === "discard") return discardLesson(state, view);
  if (view.phase === "offer") return `${MELDS} ${_("Take the upcard if it helps.")}`;
  if (view.events.length < 4) return `${MELDS} ${_("Each turn, draw one and discard one.")}`;
  const name = subject(view);
  return view.pickups.length
    ? _("{name} is building on the cards picked up. Try not to feed them.", { name })
    : _("Take the face-up card when it makes a meld. If not, try the stock.");
}

/** Why this hand scored what it did, in sentences. @param {View} view @param {Result} result */
export function endingLesson(view, { outcome, knocker, arrangements, layoffs, bonus }) {
  if (!knocker) {
    return view.knock_limit
      ? [_("A hand scores only if someone knocks in time. The guide stays for the next.")]
      : [_("A hand scores only if someone goes gin in time. The guide stays for the next.")];
  }
  const [yours, defender] = [knocker === "you", other(view, knocker)];
  const [knocked, left] = [knocker, defender].map((who) => sideOf(arrangements, who).deadwood);
  const name = yours ? mention(view, defender) : subject(view);
  const hand = { name, knocked, left, bonus, gin: OUTCOMES[outcome], difference: left - knocked };
  if (!knocked) {
    return yours
      ? [
          _(
            "You melded every card. {gin} earns {bonus}, plus the {left} deadwood that {name} held.",
            hand,
          ),
        ]
      : [
          _(
            "{name} melded every card. {gin} earns {bonus}, plus the {left} deadwood that you held.",
            hand,
          ),
        ];
  }
  const after = layoffs.length
    ? ngettext(
        "That is after adding {count} card to those melds.",
        "That is after adding {count} cards to those melds.",
        layoffs.length,
      )
    : "";
  if (outcome === "knock") {
    const counts = yours
      ? _("You knocked with {knocked}; {name} had {left}.", hand)
      : _("{name} knocked with {knocked}; you had {left}.", hand);
    return [counts, after, _("The lower deadwood scores the difference, {difference}.", hand)];
  }
  const counts = yours
    ? _("You knocked with {knocked}, but {name} had {left}.", hand)
    : _("{name} knocked with {knocked}, but you had {left}.", hand);
  return [counts, after, _("As low or lower is an undercut: {bonus}, plus the difference.", hand)];
}

/** Whether a hand is guided. Practice is not. @param {View} view */
export const guided = (view) => settings.guide === "on" && !view.practice;

/** The guide was asked for at the end of a hand, and so is meant for the next. */
let waiting = false;

/** @param {State} state */
export function startGuide(state) {
  waiting = Boolean(state.view?.result);
  changeSetting("guide", "on");
  if (state.view && !waiting) announce(lesson(state, state.view));
}

export const stopGuide = () => changeSetting("guide", "off");

/** The guide, and the offer of it, end with a hand that was scored. @param {View} view */
export function leaveHand(view) {
  if (view.practice) return;
  if (view.result?.winner && !waiting && settings.guide !== "off") stopGuide();
  waiting = false;
}
