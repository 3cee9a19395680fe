/** The matches on this device, in IndexedDB. docs/offline.md has the format. */

import { ApiError } from "../api.js";
import { _ } from "../language.js";
import { STORE } from "./files.js";

/**
 * What is known of a match without replaying its journal.
 * @typedef {object} Listed
 * @property {string} id
 * @property {number} revision how many times it has been stored
 * @property {string} level
 * @property {string} rules
 * @property {import("../api-types.js").Scores} scores
 * @property {boolean} started
 * @property {string | null} winner
 * @property {boolean} helped
 * @property {number} played_at
 * @property {boolean} [left] for a new match
 * @property {string} [refusal] why the server will not have it
 * @typedef {{listed: Listed, journal: object}} Stored
 */

export const NO_STORAGE = _("This browser does not let the game store its matches.");
const DAY = 86_400;
const LONGEST_OPENING_MS = 10_000;
const VERSION = 1;
const TABLES = ["matches", "journals"];

/** Safari has been known never to answer. @param {() => IDBOpenDBRequest} ask @returns {Promise<IDBDatabase>} */
const settled = (ask) =>
  new Promise((resolve, reject) => {
    setTimeout(reject, LONGEST_OPENING_MS);
    outcome(ask()).then(resolve, reject);
  });

const connect = () =>
  settled(() => {
    const opening = indexedDB.open(STORE, VERSION);
    opening.onupgradeneeded = () => {
      for (const name of TABLES) opening.result.createObjectStore(name, { keyPath: "id" });
    };
    opening.addEventListener("success", () => {
      opening.result.onversionchange = () => opening.result.close();
    });
    return opening;
  });

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {unknown} error */
function explanation(error) {
  const name = error instanceof DOMException && error.name;
  if (name === "QuotaExceededError")
    return _("This device is full, so that was not played. Make room, and try again.");
  if (name === "VersionError")
    return _("A newer release has stored the matches here. Go online, and reload.");
  return NO_STORAGE;
}

/**
 * Settles once the work is on disk. Each has its own connection, so that none outlives a
 * browser's storage process or holds up a later release.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(matches: IDBObjectStore, journals: IDBObjectStore) => Promise<T>} work
 */
async function transaction(mode, work) {
  let database;
  /** @type {IDBTransaction | undefined} */
  let whole;
  try {
    database = await connect();
    const begun = database.transaction(TABLES, mode, { durability: "strict" });
    whole = begun;
    const done = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    const [matches, journals] = TABLES.map((name) => begun.objectStore(name));
    const [result] = await Promise.all([work(matches, journals), done]);
    whole = undefined;
    return result;
  } catch (error) {
    try {
      whole?.abort();
    } catch {
      // It has failed already.
    }
    throw new ApiError(507, { detail: explanation(error) });
  } finally {
    database?.close();
  }
}

/** The last played comes first. @returns {Promise<Listed[]>} */
export const list = () =>
  transaction("readonly", async (matches) =>
    (await outcome(matches.getAll())).sort((a, b) => b.played_at - a.played_at),
  );

/** @param {string} id @returns {Promise<Stored | undefined>} */
export const read = (id) =>
  transaction("readonly", async (matches, journals) => {
    const [listed, journal] = await Promise.all([matches.get(id), journals.get(id)].map(outcome));
    return listed && { listed, journal };
  });

/**
 * Store a match, unless it has changed or gone since it was read.
 * @param {{journal: {id: string}, listed: object}} match @param {number} [revision] none for a new one
 */
export const write = ({ journal, listed }, revision) =>
  transaction("readwrite", async (matches, journals) => {
    if ((await outcome(matches.get(journal.id)))?.revision !== revision) return false;
    journals.put(journal);
    matches.put({ ...listed, id: journal.id, revision: (revision ?? 0) + 1 });
    return true;
  });

/** @param {string} id @param {string} refusal */
export const noteRefusal = (id, refusal) =>
  transaction("readwrite", async (matches) => {
    const listed = await outcome(matches.get(id));
    if (listed) matches.put({ ...listed, refusal });
  });

/**
 * A new match leaves the unfinished ones. One with no move is not missed, once no tab can be showing it.
 * @param {string} id the new one's
 */
export const leaveFor = (id) =>
  transaction("readwrite", async (matches, journals) => {
    for (const listed of await outcome(matches.getAll())) {
      if (listed.id === id || listed.winner) continue;
      if (!listed.started && Date.now() / 1000 - listed.played_at > DAY) {
        for (const table of [matches, journals]) table.delete(listed.id);
      } else if (!listed.left) matches.put({ ...listed, left: true });
    }
  });

/** @param {string} id */
export const remove = (id) =>
  transaction("readwrite", async (...tables) => {
    for (const table of tables) await outcome(table.delete(id));
  });

/** Also where the database cannot be opened. Storage that is blocked holds nothing. */
export const removeAll = () => settled(() => indexedDB.deleteDatabase(STORE)).catch(() => {});
