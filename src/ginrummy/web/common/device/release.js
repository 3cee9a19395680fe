/**
 * The game's files on this device. Each is stored under an address that names its release, once
 * its hash is right. The service worker is pointed at a release only when all of it is there.
 */

import { ApiError, BUILD } from "../api.js";
import { hex } from "../fair/sha256.js";
import { _ } from "../language.js";

/**
 * @typedef {object} Release
 * @property {string} build
 * @property {string} pyodide its folder
 * @property {Record<string, {sha256: string, type: string, size: number, packed: number}>} files
 * @typedef {(share: number) => void} Progress
 */

const ROOT = new URL(".", location.href);
/** Several sites may share an origin, each in its folder. */
export const STORE = `ginrummy ${ROOT.pathname}`;
const KEPT = "offline/kept";
const STALLED_MS = 30_000;

/** @param {string} path */
export const addressOfFile = (path) => new URL(path, ROOT).href;

/** A service worker needs https or localhost. */
export const canKeep = () => isSecureContext && "serviceWorker" in navigator && "caches" in window;

const interrupted = () => new ApiError(503, { detail: _("The download was interrupted.") });

/** @param {string} path */
const stored = async (path) =>
  canKeep() ? caches.match(addressOfFile(path), { cacheName: STORE }).catch(() => {}) : undefined;

/** @returns {Promise<{release?: Release, before?: Release}>} the last two that were whole */
export const kept = async () => (await (await stored(KEPT))?.json().catch(() => {})) ?? {};

/** @param {string} path @returns {Promise<Release>} */
async function fetchList(path) {
  const options = {
    cache: /** @type {const} */ ("no-cache"),
    signal: AbortSignal.timeout(STALLED_MS),
  };
  const response = await fetch(addressOfFile(path), options).catch(() => null);
  if (response?.status === 404) {
    throw new ApiError(501, { detail: _("This site does not offer the files for that just now.") });
  }
  const release = response?.ok && (await response.json().catch(() => null));
  if (!release?.files) throw new ApiError(503, { detail: _("The site cannot be reached.") });
  return release;
}

export const latestRelease = () => fetchList("offline/release.json");

/** The one that this page belongs to. It runs no other's Python. */
export async function ownRelease() {
  const own = Object.values(await kept()).find((release) => release?.build === BUILD);
  return own ?? fetchList(`offline/${BUILD}/release.json`);
}

/** @param {ArrayBuffer} bytes @param {string} expected */
const isWhole = async (bytes, expected) =>
  !isSecureContext ||
  hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))) === expected;

/** How much of each file is here, by path. @type {Map<string, number>} */
const arrived = new Map();
/** @type {Set<() => void>} */
const watchers = new Set();
/** @type {Map<string, Promise<ArrayBuffer>>} */
const downloads = new Map();
let stopping = new AbortController();

/** @param {string} path @param {number} bytes */
function noteArrived(path, bytes) {
  arrived.set(path, bytes);
  for (const watcher of watchers) watcher();
}

/** @param {string} path @param {RequestCache} cache */
async function receive(path, cache) {
  const stalled = new AbortController();
  const abort = () => stalled.abort();
  stopping.signal.addEventListener("abort", abort);
  let timer = setTimeout(abort, STALLED_MS);
  try {
    const response = await fetch(addressOfFile(path), { cache, signal: stalled.signal });
    if (!response.ok || !response.body) throw interrupted();
    const reader = response.body.getReader();
    const parts = [];
    for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, STALLED_MS);
      parts.push(part.value);
      size += part.value.length;
      noteArrived(path, size);
    }
    return { bytes: await new Blob(parts).arrayBuffer(), headers: response.headers };
  } catch {
    throw interrupted();
  } finally {
    clearTimeout(timer);
  }
}

/** Stores it too, if there is room. @param {Release} release @param {string} path */
async function download({ files }, path) {
  const { sha256, type } = files[path];
  const { signal } = stopping;
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const { bytes, headers } = await receive(path, cache);
    if (!(await isWhole(bytes, sha256))) continue;
    // The server's security headers hold offline too.
    const own = new Headers(headers);
    for (const name of ["Content-Encoding", "Content-Length", "Vary"]) own.delete(name);
    own.set("Content-Type", type.startsWith("text/") ? `${type}; charset=utf-8` : type);
    own.set("X-SHA256", sha256);
    if (!signal.aborted) await put(path, new Response(bytes, { headers: own }));
    return bytes;
  }
  throw new ApiError(503, { detail: _("A file arrived damaged, and was not used.") });
}

/** A failure shows when the file is looked for. @param {string} path @param {Response} response */
const put = async (path, response) =>
  canKeep() &&
  caches
    .open(STORE)
    .then((cache) => cache.put(addressOfFile(path), response))
    .catch(() => {});

/** @param {Release} release @param {string} path */
async function read(release, path) {
  const bytes = await (await stored(path))?.arrayBuffer().catch(() => {});
  if (bytes && (await isWhole(bytes, release.files[path].sha256))) {
    noteArrived(path, bytes.byteLength);
    return bytes;
  }
  const coming =
    downloads.get(path) ?? download(release, path).finally(() => downloads.delete(path));
  downloads.set(path, coming);
  return coming;
}

/**
 * These files' bytes, from the device or else from the network.
 * @param {Release} release @param {string[]} paths @param {Progress} onProgress while any is downloaded
 */
export async function readAll(release, paths, onProgress) {
  const sum = (/** @type {(path: string) => number} */ bytes) =>
    paths.reduce((total, path) => total + bytes(path), 0);
  const weight = (/** @type {string} */ path) => release.files[path].packed;
  const share = (/** @type {string} */ path) =>
    Math.min(1, (arrived.get(path) ?? 0) / release.files[path].size);
  const watcher = () =>
    downloads.size && onProgress(sum((path) => share(path) * weight(path)) / sum(weight));
  watchers.add(watcher);
  try {
    return await Promise.all(paths.map((path) => read(release, path)));
  } finally {
    watchers.delete(watcher);
  }
}

/** A browser may drop any of it at any time, so this looks. @param {Release | undefined} release */
export async function isStored(release) {
  if (!release) return false;
  const found = await Promise.all(Object.keys(release.files).map(stored));
  return found.every(Boolean);
}

/** Whether the game would open with no network. */
export async function opensOffline() {
  if (!(await isStored((await kept()).release))) return false;
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  return registration?.scope === ROOT.href && Boolean(registration.active);
}

/**
 * Bring the device up to the latest release. Only what is missing or damaged is fetched.
 * @param {Progress} onProgress @param {() => boolean} stillWanted
 */
export const keepLatest = (onProgress, stillWanted) =>
  navigator.locks.request(STORE, async () => {
    if (!stillWanted()) return;
    const [release, last] = await Promise.all([latestRelease(), kept()]);
    await navigator.serviceWorker.register(addressOfFile("service-worker.js")).catch(() => {
      throw new ApiError(503, { detail: _("This browser did not let the game open by itself.") });
    });
    await navigator.serviceWorker.ready;
    await readAll(release, Object.keys(release.files), onProgress);
    // A tab that is still open may need the release before.
    const before = release.build === last.release?.build ? last.before : last.release;
    if (await isStored(release)) await put(KEPT, new Response(JSON.stringify({ release, before })));
    if ((await kept()).release?.build !== release.build || !(await isStored(release))) {
      throw new ApiError(507, { detail: _("This device has no room for the game.") });
    }
    const wanted = [KEPT, ...Object.keys({ ...release.files, ...before?.files })].map(
      addressOfFile,
    );
    const cache = await caches.open(STORE);
    for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
  });

export async function removeFiles() {
  if (!canKeep()) return;
  stopping.abort();
  await navigator.locks.request(STORE, async () => {
    await (await navigator.serviceWorker.getRegistration(ROOT))?.unregister();
    await caches.delete(STORE);
  });
  stopping = new AbortController();
  arrived.clear();
}
