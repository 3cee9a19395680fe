/** What the player can do now, read from the state. The server has already applied the rules. */

import { arrange } from "../board/order.js";
import { opponentOf } from "../common/seats.js";
import { settings } from "../common/settings.js";
import { positionAt } from "./position.js";

/** @import { State, View } from "./state.js" */

/** A level, or "friend". @param {{kind?: string, level?: string | null}} match */
export const levelOf = ({ level }) => level ?? "friend";

/** Each side of the screen, with the seat that it shows. @param {View} view */
export const sides = (view) =>
  /** @type {const} */ ([
    ["you", "you"],
    ["opponent", opponentOf(view)],
  ]);

/** @param {State} state @param {string} move */
export const mayPlay = ({ busy, view }, move) => !busy && Boolean(view?.legal.includes(move));

/** The hand has ended, or a player has resigned in the middle of it. @param {View | null} view */
export const isOver = (view) => Boolean(view?.result || view?.winner);

/** @param {View | null} view */
export const friendsTurn = (view) => view?.legal.length === 0 && !isOver(view);

/** By the player, in this hand. @param {View} view */
export const discardsMade = ({ events }) =>
  events.filter(({ who, action }) => who === "you" && action === "discard").length;

/** @param {State} state */
export function phaseOf({ busy, view, invitation }) {
  if (busy) return "busy";
  if (isOver(view)) return "over";
  return friendsTurn(view) ? "waiting" : (view ?? invitation)?.phase;
}

/** @param {State} state */
export const mustDiscard = ({ busy, view }) =>
  !busy && view?.phase === "discard" && view.legal.length > 0;

/** The hand is over, and its result is still being shown. @param {State} state */
export const showingResult = ({ view, mayGoOn }) => isOver(view) && !mayGoOn;

/**
 * The knock on offer: with the lifted card, or else the hinted one, or else the lowest. Gin goes
 * before any other knock.
 * @param {State} state
 */
export function knockOnOffer({ busy, view, lifted, hint }) {
  const knocks = Object.entries(busy ? {} : (view?.knocks ?? {}))
    .map(([card, ways]) => ({ card, deadwood: ways[0]?.deadwood ?? 0 }))
    .sort((a, b) => a.deadwood - b.deadwood);
  const gins = knocks.filter(({ deadwood }) => deadwood === 0);
  const choices = gins.length ? gins : knocks;
  return (
    choices.find(({ card }) => card === lifted) ??
    choices.find(({ card }) => hint?.move === `knock ${card}`) ??
    choices.at(0)
  );
}

/** The arrangement of a knock that awaits the player's yes. @param {State} state */
export function declared({ view, lifted, declaring }) {
  return lifted && declaring !== null ? view?.knocks[lifted]?.[declaring] : undefined;
}

/** While a hint is open, lifting a card asks "why not this?". The answer, unless it is the hint's own move. @param {State} state */
export function optionAskedAbout(state) {
  const { view, lifted } = state;
  const shed = `${declared(state) ? "knock" : "discard"} ${lifted}`;
  const move = lifted && lifted === view?.pile_top ? "take" : shed;
  return state.hint?.options.slice(1).find((option) => option.move === move);
}

/** In club play, big gin is pointed out only when it is about to be lost. @param {State} state */
export const bigGinOnOffer = (state) =>
  mayPlay(state, "biggin") && (!settings.club || state.question !== null);

/** In club play the melds and the count show only in a knock that is laid out. @param {State} state */
export const countsShown = (state) => !settings.club || declared(state) !== undefined;

/** Sorting by melds would give them away in club play. */
export const sortOrder = () =>
  settings.club && settings.sort === "melds" ? "rank" : settings.sort;

/** The player's cards, in the order shown. @param {State} state */
export function handEntries(state) {
  const { view, shown, lifted, ownOrder } = state;
  if (!view) return [];
  const { hand } = positionAt(view, shown);
  const declaration = declared(state);
  if (!declaration || !lifted) {
    return arrange(hand, settings.club ? [] : view.arrangement.melds, ownOrder ?? sortOrder());
  }
  const kept = hand.filter((card) => card !== lifted);
  return [...arrange(kept, declaration.melds, "melds"), { card: lifted, group: "knock card" }];
}
