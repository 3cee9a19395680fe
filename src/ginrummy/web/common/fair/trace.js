// Follows a deck's cards through a hand. This is bookkeeping only: legality is the server's job.

/**
 * @typedef {import("../seats.js").Who} Who
 * @typedef {{who: Who, action: string, card: string | null}} HandEvent
 */

export const HAND_SIZE = 10;

/**
 * A deck, cut up as it is dealt.
 * @param {string[]} deck @param {string} dealer @param {string} [opponent] the other seat's name
 */
export function dealOut(deck, dealer, opponent = "computer") {
  const [first, second] = [deck.slice(0, HAND_SIZE), deck.slice(HAND_SIZE, 2 * HAND_SIZE)];
  const [upcard, ...stock] = deck.slice(2 * HAND_SIZE);
  const [yours, theirs] = dealer === "you" ? [second, first] : [first, second];
  /** @type {Record<string, string[]>} */
  const hands = { you: yours, [opponent]: theirs };
  return { hands, upcard, stock };
}

/**
 * Where the cards end up, and all that the player held on the way; null if some event names a card
 * that this deck cannot have put there.
 * @param {string[]} deck @param {string} dealer @param {HandEvent[]} events
 * @param {string} [opponent]
 */
export function trace(deck, dealer, events, opponent) {
  const { hands, upcard, stock } = dealOut(deck, dealer, opponent);
  const pile = [upcard];
  const held = new Set(hands.you);
  for (const { who, action, card } of events) {
    if (action === "stock" || action === "take") {
      const drawn = action === "stock" ? stock.shift() : pile.pop();
      if (!drawn || (card && card !== drawn)) return null;
      hands[who].push(drawn);
      if (who === "you") held.add(drawn);
    } else if (action === "discard" || action === "knock") {
      if (!card || !hands[who].includes(card)) return null;
      hands[who] = hands[who].filter((kept) => kept !== card);
      pile.push(card);
    }
  }
  return { hands, upcard, held };
}
