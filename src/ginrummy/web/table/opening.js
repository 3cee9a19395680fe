/** Which match the table opens with, when the address names none. */

import { waitsForYou } from "../common/friends.js";

/** @import { OpenMatch, Welcome } from "../common/api-types.js" */

/** @param {Welcome["match"]} view */
const inMidHand = (view) => view && !view.result && view.events.some(({ who }) => who === "you");

/**
 * A friend who waits comes first, unless a hand against the computer is under way. Then comes a
 * match that goes on, and then the last one.
 * @param {Welcome} table @param {OpenMatch[]} friends
 * @returns {string | null} null if one must be dealt
 */
export function matchToOpen({ match, latest }, friends) {
  const waiting = inMidHand(match) ? undefined : friends.find(waitsForYou);
  const goingOn = friends.find(({ invite, news, asked }) => !invite && !news && !asked);
  return (waiting ?? match ?? goingOn)?.id ?? latest;
}
