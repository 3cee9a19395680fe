// What this browser saw and chose, kept where the server cannot rewrite it.

import { hex } from "./sha256.js";

/**
 * @typedef {object} HandRecord
 * @property {string} [commitment] the one seen before any nonce was chosen
 * @property {string[]} [nonces] those sent; two tabs can each send one
 * @property {boolean} [overtaken] the hand was dealt already when a nonce arrived
 * @property {string[]} [held] every card that was shown in the player's hand
 * @typedef {{at: number, hands: Record<number, HandRecord>}} MatchRecord
 */

const PREFIX = "ginrummy.deals.";
const MATCHES_KEPT = 300;

/** Stands in for storage that is blocked or full. @type {Map<string, MatchRecord>} */
const unsaved = new Map();

const storedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

/** @param {string} key @returns {MatchRecord} */
function load(key) {
  try {
    const record = unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
    if (record?.hands instanceof Object) return record;
  } catch {
    // A record that cannot be read counts as none.
  }
  return { at: Date.now(), hands: {} };
}

function dropOldest() {
  const keys = storedKeys();
  if (keys.length <= MATCHES_KEPT) return;
  const dated = keys.map((key) => ({ key, at: load(key).at })).sort((a, b) => b.at - a.at);
  for (const { key } of dated.slice(MATCHES_KEPT)) localStorage.removeItem(key);
}

/** @param {string} match @param {number} number @param {(hand: HandRecord) => HandRecord} change */
function update(match, number, change) {
  const key = PREFIX + match;
  const record = load(key);
  const hand = record.hands[number] ?? {};
  record.hands[number] = { ...hand, ...change(hand) };
  try {
    localStorage.setItem(key, JSON.stringify(record));
    unsaved.delete(key);
    dropOldest();
  } catch {
    unsaved.set(key, record);
  }
}

/** The player's share of a shuffle. Unlike crypto.subtle, getRandomValues works on plain http. */
export const freshNonce = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/**
 * Note the commitment on offer and the nonce that answers it. The first commitment stands: a server
 * that could swap it after seeing a nonce could pick the deck.
 * @param {string} match @param {number} number @param {string} commitment @param {string} nonce
 */
export function remember(match, number, commitment, nonce) {
  update(match, number, (hand) => ({
    commitment: hand.commitment ?? commitment,
    nonces: [...new Set(hand.nonces).add(nonce)],
  }));
}

/**
 * Note that a deal was refused as late, so another device's nonce may have been used.
 * @param {string} match @param {number} number
 */
export function overtaken(match, number) {
  update(match, number, () => ({ overtaken: true }));
}

/**
 * Note the cards that the player is shown, to hold the revealed deck against them later.
 * @param {{id: string, hand_number: number, hand: string[], practice: object | null}} view
 */
export function witness(view) {
  const { held = [] } = recall(view.id, view.hand_number);
  if (view.practice || view.hand.every((card) => held.includes(card))) return;
  update(view.id, view.hand_number, () => ({ held: [...new Set([...held, ...view.hand])] }));
}

/** @param {string} match @param {number} number @returns {HandRecord} */
export const recall = (match, number) => load(PREFIX + match).hands[number] ?? {};
