/** Keeping up with the visitor's open matches against friends, on whatever screen. */

import { backOff, request } from "./api.js";

/** @import { OpenMatch, OpenMatches } from "./api-types.js" */

const OFTEN_MS = 8000;
/** For a visitor who has played no friend, and so can hear of one only through another device. */
const SELDOM_MS = 60_000;

/** @param {OpenMatch} match */
export const waitsForYou = ({ turn, news }) => turn || news === "rematch";

/** @param {OpenMatch} match */
export const needsALook = ({ turn, news }) => turn || news !== null;

/** Differs whenever there is something new to say of the match. @param {OpenMatch} match */
export const stateOf = ({ id, invite, turn, news }) => `${id} ${!invite} ${turn} ${news}`;

/**
 * @param {(matches: OpenMatch[], changed: OpenMatch[]) => void} hear called once there has been a
 *   match. `changed` are those in which a friend has joined, or has left something, since last time.
 * @returns {(given?: OpenMatches) => void} asks now, unless it is given the answer, and then for as
 *   long as the page is open
 */
export function watchFriends(hear) {
  let asking = 0;
  let hadFriends = false;
  /** @type {OpenMatch[] | undefined} */
  let known;

  /** @param {OpenMatch} match */
  function isNew(match) {
    const before = known?.find(({ id }) => id === match.id);
    if (!known || (before && stateOf(before) === stateOf(match))) return false;
    return needsALook(match) || Boolean(before?.invite);
  }

  return async (given) => {
    const mine = ++asking;
    for (let pause = OFTEN_MS; mine === asking; await backOff(pause)) {
      /** @type {OpenMatches | null} */
      const open = given ?? (await request("GET", "/api/friends").catch(() => null));
      given = undefined;
      if (!open || mine !== asking) continue;
      pause = open.expecting ? OFTEN_MS : SELDOM_MS;
      hadFriends ||= open.matches.length > 0;
      if (hadFriends) hear(open.matches, open.matches.filter(isNew));
      known = open.matches;
    }
  };
}
