/** What the table says during a hand. */

import { cardLabel } from "../common/cards.js";
import { waitsForYou } from "../common/friends.js";
import { costOf } from "../common/moves.js";
import { mention, opponentOf, seatName } from "../common/seats.js";
import { settings } from "../common/settings.js";
import {
  bigGinOnOffer,
  declared,
  friendsTurn,
  goingPlainGin,
  knockOnOffer,
  optionAskedAbout,
  passingUpGin,
} from "./options.js";

/** @import { State } from "./state.js" */
/** @import { Action, View, Who } from "./types.js" */

export const LONGEST_NAME = 12;
const PRESS = matchMedia("(pointer: coarse)").matches ? "Tap" : "Choose";

/** A long name would crowd the cards out of a line. @param {View} view @param {Who} who */
function actor(view, who) {
  const name = seatName(view, who);
  return name.length > LONGEST_NAME ? "Your friend" : name;
}

/** @param {Action} event */
function deed({ action, card }) {
  const label = card ? cardLabel(card) : "from the stock";
  if (action === "pass") return "passed";
  if (action === "take") return `took ${label}`;
  if (action === "stock") return `drew ${label}`;
  if (action === "discard") return `discarded ${label}`;
  return card ? `knocked, discarding ${label}` : "declared big gin";
}

/**
 * One sentence for each turn in a list of events: "Computer took 9♦ and discarded K♣".
 * @param {View} view @param {Action[]} events
 */
export function turns(view, events) {
  /** @type {{who: Who, text: string}[]} */
  const told = [];
  for (const event of events) {
    const turn = told.at(-1);
    if (turn?.who === event.who) turn.text += ` and ${deed(event)}`;
    else told.push({ who: event.who, text: `${actor(view, event.who)} ${deed(event)}` });
  }
  return told;
}

/** @param {View} view */
export const whoDealt = (view) => `${actor(view, view.dealer)} dealt hand ${view.hand_number}`;

/** @param {View} view */
export function terms({ knock_limit, multiplier }) {
  const limit = knock_limit ? `Knock limit ${knock_limit}` : "Gin only";
  return multiplier > 1 ? `${limit}, spade hand ×${multiplier}` : limit;
}

/** @param {State} state @param {View} view */
function discardPrompt(state, view) {
  const lifted = state.lifted && cardLabel(state.lifted);
  const declaration = declared(state);
  if (declaration) return `Discard ${lifted} and knock with ${declaration.deadwood}?`;
  const gin = bigGinOnOffer(state) ? "big gin" : "gin";
  if (passingUpGin(state)) return `You have ${gin}. Discard ${lifted} and play on anyway?`;
  if (goingPlainGin(state)) {
    const { gin_bonus, big_gin_bonus } = view.house;
    return `Big gin earns ${big_gin_bonus}. Go plain gin for ${gin_bonus} anyway?`;
  }
  if (optionAskedAbout(state)) return `To discard ${lifted}, ${PRESS.toLowerCase()} the pile.`;
  if (bigGinOnOffer(state)) return "All eleven cards meld! Press Big gin to end the hand.";
  const knock = settings.club ? undefined : knockOnOffer(state);
  if (knock?.deadwood === 0) return "You have gin! Press Gin to end the hand.";
  if (knock && view.stock <= view.wall) return "Last turn: knock now, or nobody scores.";
  if (state.hint && !lifted) return `${PRESS} any card to ask “why not this?”`;
  if (lifted) return `${PRESS} ${lifted} again, or the pile, to discard it.`;
  return knock ? "Knock, or choose a card to discard." : "Choose a card to discard.";
}

/** What to do now. @param {State} state */
export function prompt(state) {
  const { view, shown } = state;
  if (!view) return "Shuffling…";
  const latest = view.events.at(-1);
  const discarded = latest?.who === "you" && latest.action === "discard" && !view.result;
  const opponent = actor(view, opponentOf(view));
  if (friendsTurn(view) && !state.present) return `${opponent} is away. The match will wait.`;
  if (shown < view.events.length || discarded || friendsTurn(view)) return `${opponent}’s turn…`;
  const top = cardLabel(view.pile.at(-1) ?? view.upcard);
  if (optionAskedAbout(state)?.move === "take") return `${PRESS} ${top} again to take it anyway.`;
  const last = view.stock === view.wall + 1 ? "Last turn before the wall. " : "";
  return {
    offer: () => `Take the upcard, ${top}, or pass.`,
    forced: () => "You both passed. Draw from the stock.",
    draw: () => `${last}Draw from the stock, or take ${top}.`,
    discard: () => discardPrompt(state, view),
    over: () => "The hand is over.",
  }[view.phase]();
}

/** For the tab's title, against a friend. @param {State} state */
export function whoseTurn(state) {
  const here = whoseTurnHere(state);
  return !here.startsWith("●") && state.friends.some(waitsForYou) ? "● A friend is waiting" : here;
}

/** @param {State} state */
function whoseTurnHere({ view, invitation }) {
  if (invitation) return "Waiting for your friend";
  if (!view?.ready) return "";
  if (view.winner && (view.rematch || view.ready.you === view.ready.friend)) return "Match over";
  const yours = view.winner ? view.ready.friend : view.legal.length > 0;
  return yours ? "● Your turn" : `Waiting for ${mention(view, "friend")}`;
}

/** @param {string} move @param {View} view */
function advice(move, view) {
  const [kind, card] = move.split(" ");
  if (kind === "pass") return "Pass";
  if (kind === "stock") return "Draw from the stock";
  if (kind === "take") return `Take ${cardLabel(view.pile.at(-1) ?? view.upcard)}`;
  if (!card) return "Declare big gin";
  if (kind === "discard") return `Discard ${cardLabel(card)}`;
  return `${view.after_discard[card] ? "Knock" : "Go gin"}, discarding ${cardLabel(card)}`;
}

/** The hint, or the answer to "why not this?": a verdict, then its reasons. @param {State} state */
export function hintLines(state) {
  const { view, hint, hintWait } = state;
  if (!view || !hint) return [hintWait];
  const asked = optionAskedAbout(state);
  if (!asked) return [`${advice(hint.move, view)}.`, ...hint.reasons];
  return [`${advice(asked.move, view)}: ${costOf(asked, false)}.`, ...asked.reasons];
}

/** A move as a noun: "discard of K♣". @param {string} action @param {string | null} [card] */
function moveName(action, card) {
  if (action === "discard" && card) return `discard of ${cardLabel(card)}`;
  if (action === "biggin") return "big gin";
  return action === "stock" || action === "take" ? "draw" : action;
}

/** @param {Action} undone @param {View} view */
export function takenBack({ action, card }, view) {
  const marked = view.takebacks === 1 && !view.practice ? " The match is marked as helped." : "";
  return `You took back your ${moveName(action, card)}.${marked}`;
}

/** @param {string} move @param {View} before the view that it was made in @param {View} now */
export function notCounted(move, before, now) {
  if (now.resigned || now.called_off || now.rematch) return "";
  if (move === "resign") return "The match was over already.";
  // A later hand's view does not show how this one went on.
  if (now.hand_number !== before.hand_number) return "The match moved on in another tab or device.";
  const [action = "", card] = move.split(" ");
  return `Your ${moveName(action, card)} did not count: another tab or device moved first.`;
}
