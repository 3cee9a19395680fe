// What this browser saw and chose, kept where the server cannot rewrite it.

import { hex } from "./sha256.js";

/**
 * @typedef {object} HandRecord
 * @property {string} [commitment] the one seen before any nonce was chosen
 * @property {string[]} [nonces] those sent; two tabs can each send one
 * @property {boolean} [overtaken] the hand may have been dealt with another device's nonce
 * @property {string[]} [held] cards that were shown in the player's hand
 * @property {string[]} [draws] the player's draws, each as its place in the stock and its card
 * @property {string} [dealer] who must deal it, by the terms and the way the hand before ended
 * @property {boolean} [restored] the server went back, and an earlier deal or promise is void
 * @typedef {{at: number, hands: Record<number, HandRecord>, restored?: string}} MatchRecord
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
  const record = load(PREFIX + match);
  const hand = record.hands[number] ?? {};
  record.hands[number] = { ...hand, ...change(hand) };
  store(PREFIX + match, record);
}

/** @param {string} key @param {MatchRecord} record */
function store(key, record) {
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
 * Note that another device may deal this hand first. That holds from before a nonce is sent, as it
 * may never arrive, until the server accepts it.
 * @param {string} match @param {number} number
 */
export function overtaken(match, number) {
  update(match, number, () => ({ overtaken: true }));
}

/** Note that the server dealt in answer to this browser. @param {string} match @param {number} number */
export function accepted(match, number) {
  update(match, number, () => ({ overtaken: false }));
}

/**
 * Void what was noted of a hand and of those after it. None that was dealt or promised is ever
 * called checked, or a host could deal until it liked the deck.
 * @param {MatchRecord} record @param {number} number @param {HandRecord} afresh
 */
function goBack(record, number, afresh) {
  for (const [key, { commitment, held }] of Object.entries(record.hands)) {
    const each = Number(key);
    if (each < number) continue;
    if (commitment || held) record.hands[each] = { ...(each === number && afresh), restored: true };
    else if (!record.hands[each].restored) delete record.hands[each];
  }
}

/**
 * Note that the server has agreed to deal a hand whose cards this browser has seen before.
 * @param {string} match @param {number} number @param {string} commitment @param {string} nonce
 */
export function dealtTwice(match, number, commitment, nonce) {
  const record = load(PREFIX + match);
  goBack(record, number, { commitment, nonces: [nonce] });
  store(PREFIX + match, record);
}

/**
 * Take in the server's word, once, that it was restored from a backup and replaced its seeds.
 * @param {Pick<Shown, "id" | "hand_number" | "commitment"> & {restored: {at: string, hand: number} | null}} view
 * @param {boolean} [believable] not if it came with an accepted move: a real restore refuses the move
 * @returns {boolean} whether the player should be told
 */
export function noteRestore({ id, hand_number, commitment, restored }, believable = true) {
  const record = load(PREFIX + id);
  if (!restored || restored.at === record.restored) return false;
  record.restored = restored.at;
  const promised = hand_number === restored.hand ? commitment : null;
  const noted = record.hands[restored.hand];
  // Whoever joins after a restore has been promised nothing but the new seed.
  const current = promised && noted?.commitment === promised && !noted.held;
  const news = believable && !current && Object.keys(record.hands).length > 0;
  if (news) goBack(record, restored.hand, promised ? { commitment: promised } : {});
  store(PREFIX + id, record);
  return news;
}

/**
 * @typedef {object} Shown
 * @property {string} id
 * @property {number} hand_number
 * @property {string | null} commitment
 * @property {string} dealer
 * @property {string[]} hand
 * @property {object | null} practice
 * @property {import("./trace.js").HandEvent[]} events
 * @property {{next_dealer: string}} house
 * @property {{winner: string | null, hands: object} | null} result
 */

/** @param {Shown} view a finished hand */
function nextDealer({ dealer, house, result }) {
  if (!result?.winner) return dealer;
  if (house.next_dealer === "winner") return result.winner;
  const sittingOut = house.next_dealer === "loser" ? result.winner : dealer;
  return Object.keys(result.hands).find((who) => who !== sittingOut);
}

/**
 * Note the cards that the player is shown, to hold the revealed deck against them later. Only what
 * a takeback cannot change is noted: the cards dealt, and where each draw lay in the stock.
 * After a hand, so is who must deal the next.
 * @param {Shown} view
 */
export function witness(view) {
  const { id, hand_number, hand, practice, events, result } = view;
  if (practice) return;
  // A nonce that was sent before the match had an id was noted under the commitment.
  if (hand_number === 1)
    update(id, 1, (noted) => ({ ...recall(`${view.commitment}`, 1), ...noted }));
  if (result) update(id, hand_number + 1, () => ({ dealer: nextDealer(view) }));
  const dealt = new Set(hand);
  for (const { who, action, card } of events.toReversed()) {
    if (who !== "you" || !card) continue;
    if (action === "stock" || action === "take") dealt.delete(card);
    else if (action !== "pass") dealt.add(card);
  }
  const drawn = events
    .filter(({ action }) => action === "stock")
    .flatMap(({ who, card }, place) => (who === "you" ? [`${place} ${card}`] : []));
  update(id, hand_number, ({ held = [], draws }) => ({
    // Release 1.0.0 noted no draws, and listed drawn cards as held: a takeback can undo those.
    held: [...new Set([...(draws ? held : []), ...dealt])],
    draws: [...new Set([...(draws ?? []), ...drawn])],
  }));
}

/** @param {string} match @param {number} number @returns {HandRecord} */
export const recall = (match, number) => load(PREFIX + match).hands[number] ?? {};
