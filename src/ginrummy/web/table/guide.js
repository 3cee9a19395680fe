/** The guide: a few words on whatever the player is facing, until a hand has been scored. */

import { capitalise } from "../common/dom.js";
import { mention, opponentOf, other, sideOf } from "../common/seats.js";
import { changeSetting, settings } from "../common/settings.js";
import { announce } from "./announce.js";
import { cardCount, outcomeName } from "./endings.js";
import { declared, friendsTurn, knockOnOffer, mayPlay } from "./options.js";

/** @import { State, Store } from "./state.js" */
/** @import { Result, View } from "./types.js" */

const MELDS = "Make melds: three or four of a rank, or runs in one suit, like 4♥ 5♥ 6♥.";

/** @param {State} state @param {View} view */
function discardLesson(state, view) {
  const knock = knockOnOffer(state);
  if (declared(state)) {
    return `If ${mention(view, opponentOf(view))}’s deadwood turns out as low as yours, you are undercut.`;
  }
  const { gin_bonus, big_gin_bonus } = view.house;
  if (mayPlay(state, "biggin"))
    return `Eleven cards in melds is big gin. It needs no discard, and earns a bonus of ${big_gin_bonus}.`;
  if (knock?.deadwood === 0)
    return `Ten cards in melds is gin. It earns a bonus of ${gin_bonus}, and cannot be beaten.`;
  if (knock)
    return "Your deadwood is low enough to knock. That ends the hand, and the lower deadwood scores.";
  const turn = view.events.filter(
    ({ who, action }) => who === "you" && action === "discard",
  ).length;
  const goal = view.knock_limit
    ? `At ${view.knock_limit} or less you can knock.`
    : "This hand needs 0: gin.";
  return turn % 2
    ? `Deadwood adds up your unmelded cards: aces 1, court cards 10. ${goal}`
    : "Cards outside melds are deadwood. Discard a high one that has no partners.";
}

/** @param {State} state @param {View} view */
export function lesson(state, view) {
  if (friendsTurn(view)) return MELDS;
  if (view.phase === "discard") return discardLesson(state, view);
  if (view.phase === "offer") return `${MELDS} Take the upcard if it helps.`;
  if (view.events.length < 4) return `${MELDS} Each turn, draw one and discard one.`;
  return view.pickups.length
    ? `${capitalise(mention(view, opponentOf(view)))} is building on the cards picked up. Try not to feed them.`
    : "Take the face-up card when it makes a meld. If not, try the stock.";
}

/** Why this hand scored what it did. @param {View} view @param {Result} result */
export function endingLesson(view, { outcome, knocker, arrangements, layoffs, bonus }) {
  if (!knocker) {
    const ending = view.knock_limit ? "knocks" : "goes gin";
    return `A hand scores only if someone ${ending} in time. The guide stays for the next.`;
  }
  const defender = other(view, knocker);
  const [first, second] = [capitalise(mention(view, knocker)), mention(view, defender)];
  const [knocked, left] = [knocker, defender].map((who) => sideOf(arrangements, who).deadwood);
  if (!knocked) {
    return `${first} melded every card. ${outcomeName(outcome)} earns ${bonus}, plus the ${left} deadwood that ${second} held.`;
  }
  const after = layoffs.length ? ` after adding ${cardCount(layoffs.length)} to those melds` : "";
  if (outcome === "knock") {
    return `${first} knocked with ${knocked}; ${second} had ${left}${after}. The lower deadwood scores the difference, ${left - knocked}.`;
  }
  return `${first} knocked with ${knocked}, but ${second} had ${left}${after}. As low or lower is an undercut: ${bonus}, plus the difference.`;
}

/** Whether a hand is guided. Practice is not. @param {View} view */
export const guided = (view) => settings.guide === "on" && !view.practice;

export class Guide {
  #store;
  /** It was asked for at the end of a hand, and so is meant for the next. */
  #waiting = false;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  start() {
    const { state } = this.#store;
    this.#waiting = Boolean(state.view?.result);
    changeSetting("guide", "on");
    if (state.view && !this.#waiting) announce(lesson(state, state.view));
  }

  stop() {
    changeSetting("guide", "off");
  }

  /** The guide, and the offer of it, end with a hand that was scored. @param {View} view */
  leaveHand(view) {
    if (view.practice) return;
    if (view.result?.winner && !this.#waiting && settings.guide !== "off") this.stop();
    this.#waiting = false;
  }
}
