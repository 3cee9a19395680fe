/** Shows a new view step by step: the deal, each event, the layoffs, the points. */

import { cardLabel } from "../common/cards.js";
import { byId } from "../common/dom.js";
import { announce } from "./announce.js";
import { fly, paced } from "./motion.js";
import { handKey, loadOwnOrder } from "./order.js";
import { afterShedding, isDraw, isShed, sharedEvents } from "./position.js";
import { sound } from "./sound.js";
import { state, UNDECIDED, update } from "./state.js";
import * as words from "./words.js";

/** @import { State } from "./state.js" */
/** @import { Action, Result, View } from "./types.js" */

const STEP_MS = 600;
const DEAL_STAGGER_MS = 25;
/** A tab that is further behind than this jumps to the present. */
const MOST_EVENTS_REPLAYED = 4;

let hurried = false;
let wake = () => {};
let showing = 0;

/** Skip the pauses that are left, because the player wants to get on. */
export function hurry() {
  hurried = true;
  wake();
}

export function stopPlayback() {
  showing += 1;
  hurried = false;
}

function pause() {
  const ms = hurried || document.hidden ? 0 : paced(STEP_MS);
  return new Promise((resolve) => {
    wake = () => resolve(undefined);
    if (ms) setTimeout(wake, ms);
    else wake();
  });
}

/** @param {string} zone @param {string | null} card */
const face = (zone, card) => byId(zone).querySelector(`[data-face="${card}"]`);
const lastBack = () => byId("opponent").lastElementChild?.firstElementChild;
/** @param {Element | null | undefined} node */
const rect = (node) => node?.getBoundingClientRect();

/** @param {Action} event @param {Partial<State>} changes */
function showEvent(event, changes) {
  const { who, action, card } = event;
  const holding = () =>
    who === "you" ? face("hand", card) : (face("pickups", card) ?? lastBack());
  const from = rect(isShed(event) ? holding() : byId(action === "take" ? "pile" : "stock"));
  update(changes);
  if (action === "pass") return;
  fly({ node: isDraw(event) ? holding() : face("pile", card), from });
  sound(action === "take" || action === "stock" ? "draw" : action);
}

/**
 * Show the player's discard or knock before the server has answered.
 * @param {View} view
 * @param {Action} event
 */
export function showShedding(view, event) {
  const shown = view.events.length + 1;
  showEvent(event, { ...UNDECIDED, busy: true, view: afterShedding(view, event), shown });
  announce(...words.turns([event]).map(({ text }) => text));
}

/** @param {View} view @param {boolean} resumed */
function showDeal(view, resumed) {
  const shown = resumed ? view.events.length : 0;
  const ownOrder = loadOwnOrder(view);
  update({ ...UNDECIDED, view, shown, ownOrder, laidOff: null, scored: false, busy: true });
  const hand = `You hold ${view.hand.map(cardLabel).join(", ")}`;
  announce(words.whoDealt(view), words.terms(view), hand);
  if (resumed) return;
  const from = rect(byId("stock"));
  const cards = [...byId("hand").querySelectorAll(".card")];
  fly(...cards.map((node, at) => ({ node, from, delay: at * DEAL_STAGGER_MS })));
}

/** @param {Result} result */
function layDown(result) {
  const origins = [
    ...result.hands.you.map((card) => ({ card, from: rect(face("hand", card)) })),
    ...result.hands.computer.map((card) => ({ card, from: rect(lastBack()) })),
  ];
  update({ laidOff: 0 });
  fly(...origins.map(({ card, from }) => ({ node: face("showdown", card), from })));
}

/** @param {string} card @param {number} laidOff */
function layOff(card, laidOff) {
  const from = rect(face("showdown", card));
  update({ laidOff });
  fly({ node: face("showdown", card), from });
  sound("discard");
}

/** @param {View} view @param {Result} result */
function score(view, result) {
  update({ scored: true });
  if (result.winner) sound(result.winner === "you" ? "won" : "lost");
  const layoffs = result.layoffs.map(({ card }) => cardLabel(card)).join(", ");
  announce(
    words.headline(result),
    layoffs && `Laid off: ${layoffs}`,
    words.sum(view, result),
    words.award(view, result),
    words.matchResult(view) || `You have ${view.scores.you}, the computer ${view.scores.computer}`,
  );
}

/**
 * Does the showing, and yields wherever a pause belongs.
 * @param {View} view
 * @param {boolean} resumed
 */
function* scenes(view, resumed) {
  const before = state.view;
  const sameHand = before && handKey(before) === handKey(view);
  if (!sameHand) showDeal(view, resumed);
  const start = sameHand ? Math.min(state.shown, sharedEvents(before, view)) : state.shown;
  const first = Math.max(start, view.events.length - MOST_EVENTS_REPLAYED);

  for (const [at, event] of view.events.entries()) {
    if (at < first) continue;
    if (event.who === "computer") {
      update({ view, shown: at, busy: true });
      yield;
    }
    showEvent(event, { view, shown: at + 1, busy: true });
  }
  update({ view, shown: view.events.length });
  const told = words.turns(view.events.slice(start)).map(({ text }) => text);

  const { result } = view;
  if (!result) {
    update({ busy: false });
    announce(...told, `Deadwood ${view.deadwood}`, words.prompt());
  } else if (!state.scored) {
    announce(...told);
    yield;
    layDown(result);
    for (const [at, { card }] of result.layoffs.entries()) {
      yield;
      layOff(card, at + 1);
    }
    yield;
    score(view, result);
  }
}

/**
 * Bring the table to a view. A later call takes over from an earlier one.
 * @param {View} view
 * @param {boolean} [resumed] the hand was dealt some time ago, so its past is not replayed
 */
export async function present(view, resumed = false) {
  const mine = ++showing;
  if (resumed) hurry();
  for (const _ of scenes(view, resumed)) {
    await pause();
    if (mine !== showing) return;
  }
  hurried = false;
  update({ busy: false });
}
