/** What the table says. */

import { cardLabel } from "../common/cards.js";
import { capitalise } from "../common/dom.js";
import { declared, knockOnOffer, passingUpGin } from "./options.js";
import { state } from "./state.js";

/** @import { Action, Result, View, Who } from "./types.js" */

const PRESS = matchMedia("(pointer: coarse)").matches ? "Tap" : "Choose";

/** @param {Who | null} who @returns {Who} */
export const other = (who) => (who === "you" ? "computer" : "you");

/** @param {Who} who @param {string} verb */
const does = (who, verb) => (who === "you" ? `You ${verb}` : `Computer ${verb}s`);

/** @param {Action} event */
function deed({ action, card }) {
  const label = card ? cardLabel(card) : "from the stock";
  return {
    take: `took ${label}`,
    pass: "passed",
    stock: `drew ${label}`,
    discard: `discarded ${label}`,
    knock: `knocked, discarding ${label}`,
  }[action];
}

/**
 * One sentence for each turn in a list of events: "Computer took 9♦ and discarded K♣".
 * @param {Action[]} events
 */
export function turns(events) {
  /** @type {{who: Who, text: string}[]} */
  const told = [];
  for (const event of events) {
    const turn = told.at(-1);
    if (turn?.who === event.who) turn.text += ` and ${deed(event)}`;
    else told.push({ who: event.who, text: `${capitalise(event.who)} ${deed(event)}` });
  }
  return told;
}

/** @param {View} view */
export const whoDealt = (view) => `${capitalise(view.dealer)} dealt hand ${view.hand_number}`;

/** @param {View} view */
export function terms({ knock_limit, multiplier }) {
  const limit = knock_limit ? `Knock limit ${knock_limit}` : "Gin only";
  return multiplier > 1 ? `${limit}, spade hand ×${multiplier}` : limit;
}

/** @param {View} view */
function discardPrompt(view) {
  const lifted = state.lifted && cardLabel(state.lifted);
  const declaration = declared();
  if (declaration) return `Discard ${lifted} and knock with ${declaration.deadwood}?`;
  if (passingUpGin()) return `You have gin. Discard ${lifted} and play on anyway?`;
  const knock = knockOnOffer();
  if (knock?.deadwood === 0) return "You have gin! Press Gin to end the hand.";
  if (knock && view.stock <= view.wall) return "Last turn: knock now, or nobody scores.";
  if (lifted) return `${PRESS} ${lifted} again, or the pile, to discard it.`;
  return knock ? "Knock, or choose a card to discard." : "Choose a card to discard.";
}

/** What to do now. */
export function prompt() {
  const { view, busy, shown, trouble } = state;
  if (!view) return "Shuffling…";
  if (busy && trouble) return "Waiting for the server. Your match is safe.";
  const latest = view.events.at(-1);
  const discarded = latest?.who === "you" && latest.action === "discard" && !view.result;
  if (shown < view.events.length || discarded) return "Computer’s turn…";
  const top = cardLabel(view.pile.at(-1) ?? view.upcard);
  const last = view.stock === view.wall + 1 ? "Last turn before the wall. " : "";
  return {
    offer: () => `Take the upcard, ${top}, or pass.`,
    forced: () => "You both passed. Draw from the stock.",
    draw: () => `${last}Draw from the stock, or take ${top}.`,
    discard: () => discardPrompt(view),
    over: () => "The hand is over.",
  }[view.phase]();
}

/** @param {string} move @param {View} view */
export function advice(move, view) {
  const [kind, card = ""] = move.split(" ");
  if (kind === "pass") return "Pass";
  if (kind === "stock") return "Draw from the stock";
  if (kind === "take") return `Take ${cardLabel(view.pile.at(-1) ?? view.upcard)}`;
  if (kind === "discard") return `Discard ${cardLabel(card)}`;
  return `${view.after_discard[card] ? "Knock" : "Go gin"}, discarding ${cardLabel(card)}`;
}

/** @param {Result} result */
export function headline({ outcome, knocker }) {
  if (!knocker) return "No score";
  if (outcome === "undercut") return knocker === "you" ? "You are undercut" : "You undercut!";
  if (outcome === "gin") return knocker === "you" ? "Gin!" : "Computer goes gin";
  return does(knocker, "knock");
}

/**
 * The points, spelled out: "Undercut: 25 + (8 − 5) = 28, spade hand ×2 = 56".
 * @param {View} view
 * @param {Result} result
 */
export function sum(view, { outcome, knocker, arrangements, bonus, points }) {
  if (!knocker) {
    return view.stock > view.wall
      ? "Too many draws in a row from the pile: the hand is cancelled."
      : `The wall: nobody knocked, and only ${view.stock} cards are left.`;
  }
  const knocked = arrangements[knocker].deadwood;
  const defended = arrangements[other(knocker)].deadwood;
  const working = {
    gin: `${bonus} + ${defended}`,
    knock: `${defended} − ${knocked}`,
    undercut: `${bonus} + (${knocked} − ${defended})`,
    wall: "",
  }[outcome];
  const doubled = view.multiplier > 1 ? `, spade hand ×${view.multiplier} = ${points}` : "";
  return `${capitalise(outcome)}: ${working} = ${points / view.multiplier}${doubled}`;
}

/** @param {View} view @param {Result} result */
export function award(view, { winner, points }) {
  if (winner) return `${does(winner, "score")} ${points}`;
  return view.practice ? "Nobody scores" : `${does(view.dealer, "deal")} again`;
}

/** @param {View} view */
export function matchResult({ winner, scores, practice }) {
  if (!winner || practice) return "";
  return `${does(winner, "win")} the match, ${scores[winner]}–${scores[other(winner)]}`;
}
