/** What a page does by itself for a device: keeps its files up to date, and sends its finished matches. */

import { ApiError, askServer, backOff } from "../api.js";
import { _ } from "../language.js";
import { SERVED, usesDevice } from "../site.js";
import { save } from "../storage.js";
import { canKeep, noFile, STORE } from "./files.js";
import * as journals from "./journals.js";
import { keepLatest, removeFiles } from "./release.js";

const AGAIN_MS = 10_000;
/** For a server that is there, and failed. */
const MUCH_LATER_MS = 120_000;
const LONGEST_WAIT_MS = 4000;
/** The match itself is at fault, so sending it again would not help. */
const REFUSALS = [409, 413, 422];
const OUTBOX = `${STORE} outbox`;

export const upkeep = {
  /** How much of the release is here, while it is being fetched. @type {number | null} */
  share: null,
  /** Why the last try at that failed. @type {ApiError | null} */
  problem: null,
  /** What the server said of each match that it could not take for now. @type {Record<string, string>} */
  delays: {},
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

/** @param {() => Promise<number>} work answers with how long to wait before another try, or 0 */
function untilDone(work) {
  let latest = 0;
  return async function attempt() {
    const mine = ++latest;
    const pause = await work();
    if (pause) backOff(pause).then(() => (mine === latest ? attempt() : undefined));
  };
}

export const keepFiles = untilDone(async () => {
  if (!canKeep()) return 0;
  const problem = await keepLatest((share) => tell({ share, problem: null })).then(
    () => null,
    (error) =>
      error instanceof ApiError
        ? error
        : noFile(_("This browser did not let the game be kept."), error instanceof TypeError),
  );
  tell({ share: null, problem: usesDevice() ? problem : null });
  return problem?.temporary ? AGAIN_MS : 0;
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
    if (!(error instanceof ApiError) || error.away) throw error;
    if (REFUSALS.includes(error.status)) await journals.noteRefusal(id, error.message);
    else upkeep.delays[id] = error.message;
  }
  tell();
}

const sendAll = untilDone(async () => {
  try {
    return await navigator.locks.request(OUTBOX, async () => {
      upkeep.delays = {};
      for (const { id, winner, refusal } of (await journals.list()).reverse()) {
        if (winner && !refusal) await send(id);
      }
      return Object.keys(upkeep.delays).length && MUCH_LATER_MS;
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return AGAIN_MS;
  }
});

/** The oldest goes first. Settles after one try, or when that has taken too long to wait for. */
export const sendFinished = async () =>
  SERVED && Promise.race([sendAll(), new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);

/**
 * Remove the matches and the files.
 * @param {() => Promise<unknown>} [first] done with no match on its way; if it fails, all stays
 */
export async function clearDevice(first) {
  await navigator.locks.request(OUTBOX, async () => {
    await first?.();
    await journals.removeAll();
  });
  for (const key of ["device", "onServer", "lastChoice"]) save(key, null);
  await removeFiles();
  tell({ share: null, problem: null });
}
