/** What a page does by itself for a device: keeps its files up to date, and sends its finished matches. */

import { ApiError, askServer, backOff } from "../api.js";
import { SERVED, usesDevice } from "../site.js";
import { save } from "../storage.js";
import * as journals from "./journals.js";
import { canKeep, keepLatest, removeFiles, STORE } from "./release.js";

const AGAIN_MS = 10_000;
/** The match itself is at fault, so sending it again would not help. */
const REFUSALS = [409, 413, 422];
const OUTBOX = `${STORE} outbox`;

export const upkeep = {
  /** How much of the release is here, while it is being fetched. @type {number | null} */
  share: null,
  /** Why the last try at that failed. @type {ApiError | null} */
  problem: null,
};
/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {() => void} listener called when `upkeep` changes, or a match has been sent or refused */
export const onUpkeep = (listener) => void listeners.add(listener);

/** @param {Partial<typeof upkeep>} [changes] */
function tell(changes) {
  Object.assign(upkeep, changes);
  for (const listener of listeners) listener();
}

/**
 * Runs `work` now, and again later for as long as it answers false.
 * @param {() => Promise<boolean>} work
 */
function untilDone(work) {
  let latest = 0;
  return async function attempt() {
    const mine = ++latest;
    if (await work()) return;
    backOff(AGAIN_MS).then(() => (mine === latest ? attempt() : undefined));
  };
}

export const keepFiles = untilDone(async () => {
  if (!canKeep()) return true;
  try {
    await keepLatest((share) => tell({ share, problem: null }), usesDevice);
    tell({ share: null, problem: null });
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    tell({ share: null, problem: error });
    return !error.temporary;
  }
});

/** @param {object} journal */
async function post(journal) {
  const send = () => askServer("POST", "/api/offline-matches", journal);
  return send().catch(async (error) => {
    if (error.status !== 403) throw error;
    // The server takes none from a browser that has no cookie, or it could not be found again.
    await askServer("POST", "/api/commitments");
    return send();
  });
}

/** The device's copy goes only once the server has said that it has the match. @param {string} id */
async function send(id) {
  const match = await journals.read(id);
  if (!match) return;
  try {
    // Not just any success: a network's own sign-in page answers everything with one.
    if ((await post(match.journal))?.id !== id) throw new ApiError(0, null);
    await journals.remove(id);
  } catch (error) {
    if (!(error instanceof ApiError && REFUSALS.includes(error.status))) throw error;
    await journals.noteRefusal(id, error.message);
  }
  tell();
}

/** Settles after one try. The oldest goes first. */
export const sendFinished = untilDone(async () => {
  if (!SERVED) return true;
  try {
    await navigator.locks.request(OUTBOX, async () => {
      for (const { id, winner, refusal } of (await journals.list()).reverse()) {
        if (winner && !refusal) await send(id);
      }
    });
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return false;
  }
});

/**
 * Remove the matches and the files.
 * @param {() => Promise<unknown>} [first] done with no match on its way; if it fails, all stays
 */
export async function clearDevice(first) {
  await navigator.locks.request(OUTBOX, async () => {
    await first?.();
    await journals.remove();
  });
  for (const key of ["device", "onServer", "lastChoice"]) save(key, null);
  await removeFiles();
  tell({ share: null, problem: null });
}
