/** The match on the server: opening it, sending moves, and keeping up with other tabs. */

import { ApiError, persist, request } from "../common/api.js";
import { freshNonce, overtaken, remember, witness } from "../fair/record.js";
import { announce } from "./announce.js";
import { present, showShedding, stopPlayback } from "./playback.js";
import { state, UNDECIDED, update } from "./state.js";

/** @import { Arrangement, Choice, Hint, View } from "./types.js" */

const FIRST_MATCH = { rules: "standard", level: "intermediate" };
const tabs = new BroadcastChannel("ginrummy");

/** Thrown into work that belongs to a match which the player has left. */
class Superseded extends Error {}
let sitting = 0;

/** The latest view from the server. The one on show may be a move ahead of it. */
let confirmed = /** @type {View | null} */ (null);

/** @param {ApiError | null} error */
function showTrouble(error) {
  let trouble = "";
  if (error?.body?.warming_up) trouble = "The engine is warming up. This takes a few seconds…";
  else if (error?.body?.detail) trouble = `${error.message} Trying again…`;
  else if (error) trouble = "Connection lost. Trying again…";
  if (!trouble && state.trouble) announce("The game is ready again");
  update({ trouble });
}

/** @type {typeof request} */
function call(method, path, body) {
  const mine = sitting;
  const check = () => {
    if (mine !== sitting) throw new Superseded();
  };
  return persist(
    async () => {
      check();
      return request(method, path, body).finally(check);
    },
    (error) => mine === sitting && showTrouble(error),
  );
}

/** @param {unknown} error @param {number} status @returns {error is ApiError & {status: number}} */
const answered = (error, status) => error instanceof ApiError && error.status === status;

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Superseded) return;
  if (!(error instanceof ApiError)) throw error;
  if (state.view) refuse(error.message);
  else update({ trouble: `${error.message} Choose New match to try again.` });
}

/** Go back to the last position that the server agreed to, and say why. @param {unknown} error */
async function giveUp(error) {
  if (confirmed && error instanceof ApiError) await present(confirmed, true);
  explain(error);
}

/** @param {string} refusal why something cannot be done */
export function refuse(refusal) {
  update({ refusal });
  announce(refusal);
}

/** @param {View} view @param {boolean} [resumed] */
function receive(view, resumed) {
  confirmed = view;
  witness(view);
  // `/` would deal afresh, so a finished match keeps an address to come back to from its review.
  if (view.practice || view.winner) history.replaceState(null, "", `/?match=${view.id}`);
  return present(view, resumed);
}

function leaveMatch() {
  sitting += 1;
  stopPlayback();
  update({ ...UNDECIDED, busy: true, trouble: "" });
}

/** @param {Choice} choice */
async function deal({ rules, level }) {
  const { commitment } = await call("POST", "/api/commitments");
  const nonce = freshNonce();
  /** @type {View} */
  const view = await call("POST", "/api/matches", { rules, level, commitment, nonce });
  remember(view.id, 1, commitment, nonce);
  tabs.postMessage({ id: view.id, seq: view.seq, replaces: state.view?.id });
  history.replaceState(null, "", "/");
  await receive(view);
}

export function currentChoice() {
  const { rules, level } = state.view ?? FIRST_MATCH;
  return { rules, level };
}

/** @param {Choice} choice */
export function startMatch(choice) {
  leaveMatch();
  return deal(choice).catch(giveUp);
}

/** @param {string | null} id */
async function resume(id) {
  const table = await call("GET", "/api/table");
  update({ levels: table.levels });
  let wanted = null;
  try {
    if (id) wanted = await call("GET", `/api/matches/${encodeURIComponent(id)}`);
  } catch (error) {
    if (!answered(error, 404) && !answered(error, 422)) throw error;
  }
  if (!wanted) history.replaceState(null, "", "/");
  const view = wanted ?? table.match;
  await (view ? receive(view, true) : deal(table.last ?? FIRST_MATCH));
  if (id && !wanted) refuse("That match was not found, so here is your own table.");
}

/** @param {string | null} id a match; without one, the match in progress or else a new one */
export function openMatch(id) {
  leaveMatch();
  return resume(id).catch(giveUp);
}

/** @param {View} view @param {string} move @param {string[][]} [melds] */
async function exchange(view, move, melds) {
  const nonce = move === "deal" ? freshNonce() : undefined;
  if (nonce) remember(view.id, view.hand_number + 1, view.next_commitment, nonce);
  try {
    const body = { seq: view.seq, move, melds, nonce };
    /** @type {View} */
    const next = await call("POST", `/api/matches/${view.id}/moves`, body);
    tabs.postMessage({ id: next.id, seq: next.seq });
    await receive(next);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return openMatch(view.id);
    // A 409 holds the current view: either this move's answer was lost, or another tab moved first.
    if (error.status === 409) {
      if (nonce) overtaken(view.id, view.hand_number + 1);
      return receive(error.body);
    }
    throw error;
  }
}

/** @param {string} move @param {Arrangement} [declared] with a knock */
export async function send(move, declared) {
  const { view } = state;
  if (!view) return;
  const [action, card = null] = move.split(" ");
  if (action === "discard" || action === "knock") {
    const arrangement = declared ?? view.arrangement;
    showShedding({ ...view, arrangement }, { who: "you", action, card });
  } else {
    update({ ...UNDECIDED, busy: true });
  }
  await exchange(view, move, declared?.melds).catch(giveUp);
}

/** @returns {Promise<Hint | void>} nothing if the position changed meanwhile */
export async function fetchHint() {
  const { view } = state;
  const hint = await call("GET", `/api/matches/${view?.id}/hint`).catch(explain);
  if (state.view === view && !state.busy) return hint;
}

/** Play the finished hand again, with the computer's cards. */
export async function swapSeats() {
  const { view } = state;
  const path = `/api/matches/${view?.id}/hands/${view?.hand_number}/practice`;
  const practice = await call("POST", path, { step: 0, swap: true }).catch(explain);
  if (practice) location.assign(`/?match=${practice.id}`);
}

async function catchUp() {
  const { view } = state;
  if (!view || state.busy) return;
  /** @type {View | null} */
  const latest = await request("GET", `/api/matches/${view.id}`).catch(() => null);
  if (!latest || state.view !== view || state.busy || latest.seq <= view.seq) return;
  update(UNDECIDED);
  await receive(latest);
  // The other tab may have moved again while this one was showing its last move.
  await catchUp();
}

export function followOtherTabs() {
  tabs.onmessage = ({ data }) => {
    if (!state.view) return;
    if (data.replaces === state.view.id && !state.view.practice) openMatch(null);
    else if (data.id === state.view.id && data.seq > state.view.seq) catchUp();
  };
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
