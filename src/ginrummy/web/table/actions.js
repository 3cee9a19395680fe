/** What the player means by a tap, a drag or a key. */

import { cardLabel } from "../common/cards.js";
import { changeSetting } from "../common/settings.js";
import { announce } from "./announce.js";
import { leaveGuidedHand } from "./guide.js";
import { declared, handEntries, knockOnOffer, mayPlay, mustDiscard } from "./options.js";
import { handKey, saveOwnOrder } from "./order.js";
import { hurry } from "./playback.js";
import { positionAt } from "./position.js";
import { currentChoice, fetchHint, refuse, send, startMatch } from "./session.js";
import { onUpdate, state, update } from "./state.js";
import { advice, prompt } from "./words.js";

/** @type {(() => void) | null} */
let waiting = null;

/**
 * Do something now or, if the table is busy, cut the animation short and do it then.
 * @param {() => void} action
 */
function whenReady(action) {
  if (!state.view) return;
  if (!state.busy) return action();
  const meantFor = handKey(state.view);
  const overAlready = state.laidOff !== null;
  waiting = () => {
    const { view } = state;
    if (view && handKey(view) === meantFor && Boolean(view.result) === overAlready) action();
  };
  hurry();
}

onUpdate(() => {
  if (state.busy || !waiting) return;
  queueMicrotask(waiting);
  waiting = null;
});

/** @param {string} move */
function whyNot(move) {
  const refusals = state.view?.refusals ?? {};
  return refusals[move] ?? refusals[move.split(" ")[0] ?? ""] ?? prompt();
}

/** @param {"stock" | "take" | "pass"} move */
export function play(move) {
  whenReady(() => (mayPlay(move) ? send(move) : refuse(whyNot(move))));
}

/** @param {string} card */
export function discard(card) {
  whenReady(() => {
    const move = `discard ${card}`;
    if (!mayPlay(move)) {
      update({ lifted: null, declaring: null });
      refuse(whyNot(move));
    } else if (knockOnOffer()?.deadwood === 0 && !state.ginWarned) {
      update({ lifted: card, ginWarned: card, refusal: "" });
      announce(prompt());
    } else {
      send(move);
    }
  });
}

/** @param {string} card */
export function chooseCard(card) {
  const { view, lifted, declaring, busy } = state;
  if (declaring !== null) return declareWith(card);
  if (card === lifted) return discard(card);
  update({ lifted: card, refusal: "" });
  if (busy) return;
  if (!mayPlay(`discard ${card}`)) refuse(whyNot(`discard ${card}`));
  else announce(`Without ${cardLabel(card)}, deadwood ${view?.after_discard[card]}`);
}

export function choosePile() {
  const seen = state.view && positionAt(state.view, state.shown).pile.at(-1);
  whenReady(() => {
    if (!mustDiscard()) {
      // A tap made before the computer's discard was shown must not take that card unseen.
      if (state.view?.pile.at(-1) === seen) play("take");
    } else if (declared()) refuse("Confirm the knock, or go back to discard instead.");
    else if (state.lifted) discard(state.lifted);
    else refuse("You have drawn already. Choose a card from your hand to discard.");
  });
}

/** Lower the lifted card, and back out of a knock. */
export function backOut() {
  update({ lifted: null, declaring: null, refusal: "" });
}

/** @param {string} card */
function declareWith(card) {
  const left = state.view?.after_discard[card];
  if (left === undefined) return refuse(whyNot(`discard ${card}`));
  if (!state.view?.knocks[card]) {
    return refuse(`Discarding ${cardLabel(card)} leaves ${left} deadwood: too much to knock.`);
  }
  update({ lifted: card, declaring: 0, refusal: "" });
  announce(prompt());
}

export function nextArrangement() {
  const ways = state.view?.knocks[state.lifted ?? ""] ?? [];
  update({ declaring: ((state.declaring ?? 0) + 1) % ways.length, refusal: "" });
  const melds = declared()?.melds.map((meld) => meld.map(cardLabel).join(", ")) ?? [];
  announce(...melds, prompt());
}

/** Gin is played at once. Any other knock is laid out first, and played when asked for again. */
export function knock() {
  whenReady(() => {
    const declaration = declared();
    const offer = knockOnOffer();
    if (declaration) send(`knock ${state.lifted}`, declaration);
    else if (!offer) refuse(whyNot("knock"));
    else if (offer.deadwood === 0) send(`knock ${offer.card}`);
    else declareWith(offer.card);
  });
}

export function toggleHint() {
  whenReady(async () => {
    if (state.hint) return update({ hint: null });
    const hint = await fetchHint();
    if (!hint || !state.view) return;
    // A hinted knock is lifted, so that the Knock button plays that very move.
    const [kind, card = null] = hint.move.split(" ");
    update({ hint, refusal: "", declaring: null, lifted: kind === "knock" ? card : null });
    announce(`Hint: ${advice(hint.move, state.view)}`, ...hint.reasons);
  });
}

/** Leave a finished hand: for the next one, a new match, or from practice for the real match. */
export function carryOn() {
  whenReady(() => {
    leaveGuidedHand();
    if (mayPlay("deal")) send("deal");
    else if (state.view?.practice) location.assign("/");
    else if (state.view?.winner) startMatch(currentChoice());
  });
}

/** @param {string[] | null} ownOrder */
function keepOrder(ownOrder) {
  if (state.view) saveOwnOrder(state.view, ownOrder);
  update({ ownOrder });
}

/** @param {"melds" | "rank" | "suit"} order */
export function sortBy(order) {
  keepOrder(null);
  changeSetting("sort", order);
  announce(`Sorted by ${order}`);
}

/** @param {string} card @param {number} to its new place in the hand */
export function moveCard(card, to) {
  const cards = handEntries().map((entry) => entry.card);
  const from = cards.indexOf(card);
  if (declared() || from < 0 || to === from || to < 0 || to >= cards.length) return;
  keepOrder(cards.toSpliced(from, 1).toSpliced(to, 0, card));
  announce(`${cardLabel(card)} moved to place ${to + 1}`);
}
