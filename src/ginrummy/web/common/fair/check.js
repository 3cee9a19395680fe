// The check of a finished hand: was it dealt from the deck that seed and nonce fix?

import { _ } from "../language.js";
import { recall } from "./record.js";
import { commitmentOf, shuffle } from "./shuffle.js";
import { dealOut, trace } from "./trace.js";

/**
 * @typedef {import("./trace.js").Who} Who
 * @typedef {{commitment: string, seed: string, nonce: string, deck: string[]}} Proof
 * @typedef {"passed" | "failed" | "unknown"} Status
 * @typedef {{name: string, status: Status, text: string}} Step
 * @typedef {{ok: boolean, status: Status | "restored", text: string, steps: Step[]}} Verdict
 *
 * @typedef {object} FinishedHand
 * @property {string} match
 * @property {number} number
 * @property {Who} dealer
 * @property {Who | null} [host] in a match with a friend
 * @property {string} [upcard] the one that was shown
 * @property {import("./trace.js").HandEvent[]} events
 * @property {Record<string, string[]>} hands the cards shown at the end
 * @property {Proof | null} proof
 */

/** @param {Status} status @returns {(text: string) => Omit<Step, "name">} */
const saying = (status) => (text) => ({ status, text });
const [passed, failed, unknown] = [saying("passed"), saying("failed"), saying("unknown")];

/** @param {string[]} a @param {string[]} b */
const sameCards = (a, b) => [...a].sort().join() === [...b].sort().join();

/** @param {Proof} proof @param {import("./record.js").HandRecord} record */
function checkSeed(proof, record) {
  const hash = commitmentOf(proof.seed);
  if (hash !== proof.commitment || hash !== (record.commitment ?? hash)) {
    return failed(_("The seed is not the one that the server committed to before the deal."));
  }
  return record.commitment
    ? passed(_("The seed matches the commitment that this browser saw before the deal."))
    : unknown(_("The seed matches its commitment, but this browser did not see that beforehand."));
}

/** @param {Proof} proof @param {FinishedHand} hand @param {import("./record.js").HandRecord} record */
function checkNonce(proof, { host }, record) {
  // Two friends' nonces are shuffled with as two lines.
  const used = host ? proof.nonce.split("\n") : [proof.nonce];
  if (record.nonces?.some((nonce) => used.includes(nonce))) {
    return passed(_("The shuffle used the random number that this browser chose afterwards."));
  }
  if (record.nonces && !record.overtaken) {
    return failed(_("The shuffle did not use the random number that this browser sent."));
  }
  return unknown(_("This browser has no record of choosing this hand’s random number."));
}

/** @param {Proof} proof @param {FinishedHand} hand @param {import("./record.js").HandRecord} record */
function checkShuffle(proof, hand, { dealer }) {
  const { deck, firstDealer } = shuffle(proof.seed, proof.nonce);
  if (deck.join() !== proof.deck.join()) {
    return failed(_("The deck is not the one that the seed and the random number make."));
  }
  if (hand.number > 1) {
    return hand.dealer === (dealer ?? hand.dealer)
      ? passed(_("Shuffling again here gives the same 52 cards in order."))
      : failed(_("The dealer is not the one that the rules name after the hand before."));
  }
  return (firstDealer === "you") === (hand.dealer === (hand.host ?? "you"))
    ? passed(_("Shuffling again here gives the same 52 cards in order, and the same first dealer."))
    : failed(_("The first dealer is not the one that the shuffle picked."));
}

/** @param {Proof} proof @param {FinishedHand} hand @param {import("./record.js").HandRecord} record */
function checkCards(proof, hand, { held = [], draws = [] }) {
  const opponent = Object.keys(hand.hands).find((who) => who !== "you");
  const end = trace(proof.deck, hand.dealer, hand.events, opponent);
  const stock = dealOut(proof.deck, hand.dealer).stock.map((card, place) => `${place} ${card}`);
  const fits =
    end &&
    end.upcard === (hand.upcard ?? end.upcard) &&
    Object.entries(hand.hands).every(([who, cards]) => sameCards(end.hands[who], cards)) &&
    held.every((card) => end.held.has(card)) &&
    draws.every((draw) => stock.includes(draw));
  return fits
    ? passed(_("Every card dealt and drawn, by both players, came from that deck in order."))
    : failed(_("The cards that were dealt and drawn did not come from that deck in order."));
}

/**
 * `ok` is false only if something is wrong. `status` tells a full check from one for which this
 * browser lacks its own record, as with a hand played on another device.
 * @param {FinishedHand} hand
 * @returns {Verdict}
 */
export function checkHand(hand) {
  const { proof } = hand;
  if (!proof) {
    return {
      ok: true,
      ...unknown(_("This hand was not shuffled, so there is no check.")),
      steps: [],
    };
  }
  const record = recall(hand.match, hand.number);
  const steps = [
    { name: _("The server’s seed"), ...checkSeed(proof, record) },
    { name: _("Your random number"), ...checkNonce(proof, hand, record) },
    { name: _("The shuffle"), ...checkShuffle(proof, hand, record) },
    { name: _("The cards played"), ...checkCards(proof, hand, record) },
  ];
  const fault = steps.find((step) => step.status === "failed");
  if (fault) return { ok: false, ...failed(`${_("Deal check failed.")} ${fault.text}`), steps };
  if (record.restored) {
    const text = _(
      "Deal partly checked: the server went back, as after a restore, and dealt afresh.",
    );
    return { ok: true, status: "restored", text, steps };
  }
  if (steps.some((step) => step.status === "unknown")) {
    return { ok: true, ...unknown(_("Deal partly checked: it was not dealt from here.")), steps };
  }
  const text = hand.host
    ? _("Deal checked: the deck was not chosen or changed, unless one of you runs the server.")
    : _("Deal checked: the deck was not chosen or changed.");
  return { ok: true, ...passed(text), steps };
}

/**
 * Check the hand that a view has just ended.
 * @param {Omit<FinishedHand, "match" | "number" | "hands" | "proof"> & {
 *   id: string, hand_number: number, result: Pick<FinishedHand, "hands" | "proof"> | null
 * }} view
 */
export function checkDeal(view) {
  const { id: match, hand_number: number, dealer, host, upcard, events, result } = view;
  const { hands, proof } = result ?? { hands: {}, proof: null };
  return checkHand({ match, number, dealer, host, upcard, events, hands, proof });
}
