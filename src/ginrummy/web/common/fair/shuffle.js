// The committed shuffle of docs/fair-deals.md. The browser redoes it rather than trust the server.

import { hex, sha256 } from "./sha256.js";

const DECK = [..."cdhs"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** The hash that is published while the seed is secret. @param {string} seed */
export const commitmentOf = (seed) => hex(sha256(seed));

/** @param {string} seed @param {string} nonce @returns {Generator<number, never>} */
function* bytes(seed, nonce) {
  for (let block = 0; ; block++) yield* sha256(`${seed}:${nonce}:${block}`);
}

/** @param {number} bound @param {Generator<number, never>} stream */
function below(bound, stream) {
  const fair = 256 - (256 % bound);
  for (;;) {
    const byte = stream.next().value;
    if (byte < fair) return byte % bound;
  }
}

/**
 * @param {string} seed
 * @param {string} nonce
 * @returns {{deck: string[], firstDealer: "you" | "computer"}} the dealer as the match's host names them
 */
export function shuffle(seed, nonce) {
  const stream = bytes(seed, nonce);
  const deck = [...DECK];
  for (let last = deck.length - 1; last > 0; last--) {
    const pick = below(last + 1, stream);
    [deck[last], deck[pick]] = [deck[pick], deck[last]];
  }
  return { deck, firstDealer: below(2, stream) === 0 ? "you" : "computer" };
}
