/** Asking the server for a match: which to open, dealing one, and what a new one would leave. */

import { ApiError, matchPath, orNull, request } from "../common/api.js";
import { freshNonce, remember } from "../common/fair/record.js";
import { waitsForYou } from "../common/friends.js";
import { _ } from "../common/language.js";
import { sideOf } from "../common/seats.js";
import { isOver } from "./options.js";

/** @import { OpenMatch, Sheet, Welcome } from "../common/api-types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Choice } from "./matches.js" */
/** @import { Invitation, View } from "./state.js" */

const LONGEST_CHECK_MS = 4000;

/** @param {{rules: string, house?: Choice["house"]}} choice */
export const termsOf = ({ rules, house }) => (rules === "custom" ? { rules, house } : { rules });

/** @param {Connection} server @param {string | null} id @returns {Promise<View | Invitation | null>} */
export const find = async (server, id) =>
  id ? server.call("GET", matchPath(id)).catch(orNull) : null;

/** @param {Connection} server @param {Invitation} invitation @returns {Promise<string>} what became of it */
export async function withdraw(server, { id }) {
  try {
    await server.withdraw(id);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 409) return _("A friend has already joined by the earlier link.");
    if (error.status !== 404) return _("The earlier link could not be withdrawn.");
  }
  return _("The earlier link is withdrawn. Send this one instead.");
}

/** @param {Connection} server @param {Choice} choice @returns {Promise<View | Invitation>} */
export async function deal(server, choice) {
  const { level, name, onDevice } = choice;
  const opponent = level === "friend" ? { opponent: level, name } : { level };
  const { commitment } = onDevice ? {} : await server.call("POST", "/api/commitments", opponent);
  const nonce = freshNonce();
  const body = { ...termsOf(choice), ...opponent, commitment, nonce };
  const view = await server.call("POST", "/api/matches", body);
  if (commitment) remember(view.id, 1, commitment, nonce);
  return view;
}

/**
 * When the address names no match: a friend who waits comes first, unless a hand against the
 * computer is under way. Then comes a match that goes on, and then the last one.
 * @param {Welcome} table @param {OpenMatch[]} friends
 * @returns {string | null} null if one must be dealt
 */
export function matchToOpen({ match, latest }, friends = []) {
  const inMidHand = match && !match.result && match.events.some(({ who }) => who === "you");
  const waiting = inMidHand ? undefined : friends.find(waitsForYou);
  const goingOn = friends.find(({ invite, news, asked }) => !invite && !news && !asked);
  return (waiting ?? match ?? goingOn)?.id ?? latest;
}

/** Against the computer. One in which the player has not moved is not missed. @param {Welcome} table */
export const inProgress = ({ match }) => (match?.started ? match : null);

/** @param {View | Invitation} match */
function goesOn(match) {
  if (match.phase === "invited") return true;
  if (match.practice) return match.started && !isOver(match);
  return !match.winner && (match.started || match.kind === "friend");
}

/**
 * What a new match would leave, as the server has it: another tab or device may have moved on.
 * @param {string | undefined} shown the match at the table
 * @returns {Promise<{ask: boolean, left?: View | null}>} without an answer, the player is asked
 */
export async function atStake(shown) {
  const get = (/** @type {string} */ path) =>
    request("GET", path, undefined, AbortSignal.timeout(LONGEST_CHECK_MS));
  try {
    const [table, current] = await Promise.all([
      get("/api/table"),
      shown && get(matchPath(shown)).catch(orNull),
    ]);
    const left = inProgress(table);
    return { ask: Boolean(left || (current && goesOn(current))), left };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { ask: true };
  }
}

/**
 * A finished practice hand, with the scores that it began at: its own points do not count.
 * @param {Connection} server @param {View | Invitation} view @returns {Promise<View | Invitation>}
 */
export async function unscored(server, view) {
  if (view.phase === "invited" || !view.practice || !view.result) return view;
  /** @type {Sheet} */
  const sheet = await server.call("GET", `${matchPath(view.id)}/sheet`);
  const games = view.games.map((game, at) => {
    const { carried } = sheet.games[at];
    const wonBefore = game.winner && sideOf(carried, game.winner) === sideOf(game, game.winner);
    return { ...game, ...carried, winner: wonBefore ? game.winner : null };
  });
  return { ...view, games };
}
