/** Talking to the server. */

import { load, save } from "./storage.js";

const TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 4000;
const BUILD = import.meta.url.match(/\/static\/([^/]+)\/common\//)?.[1];

export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came
   * @param {any} body
   * @param {number} [retryAfter] in seconds
   */
  constructor(status, body, retryAfter = 0) {
    const fallback = status ? `The server answered ${status}.` : "The server cannot be reached.";
    super(typeof body?.detail === "string" ? body.detail : fallback);
    this.status = status;
    this.body = body;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * Reload when the server has newer scripts than these. Once per pair of builds, so that a
 * half-upgraded group of servers cannot make the page loop.
 * @param {string | null} build
 */
function followUpgrade(build) {
  const upgrade = `${BUILD} to ${build}`;
  if (!BUILD || !build || build === BUILD || load("upgrade", "session") === upgrade) return;
  save("upgrade", upgrade, "session");
  location.reload();
}

/**
 * One request. Resolves to the answer's JSON, or throws an ApiError.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const content = method !== "GET" && {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body ?? {}),
  };
  let response;
  let answer;
  try {
    response = await fetch(path, { method, signal: AbortSignal.timeout(TIMEOUT_MS), ...content });
    const text = await response.text();
    answer =
      text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  } catch {
    throw new ApiError(0, null);
  }
  followUpgrade(response.headers.get("X-Ginrummy-Build"));
  if (response.ok) return answer;
  throw new ApiError(response.status, answer, Number(response.headers.get("Retry-After")) || 0);
}

/**
 * Wait, but no longer than until the network is back.
 * @param {number} ms
 */
function backOff(ms) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      removeEventListener("online", done);
      resolve(undefined);
    };
    const timer = setTimeout(done, ms);
    addEventListener("online", done);
  });
}

/**
 * Repeat a request until it gets a final answer. Only for requests that are safe to send twice.
 * @template T
 * @param {() => Promise<T>} send
 * @param {(trouble: ApiError | null) => void} [onTrouble] told of each failure, then of its end
 * @returns {Promise<T>}
 */
export async function persist(send, onTrouble = () => {}) {
  let troubled = false;
  try {
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof ApiError && error.temporary)) throw error;
        troubled = true;
        onTrouble(error);
        await backOff(error.retryAfter * 1000 || delay);
      }
    }
  } finally {
    if (troubled) onTrouble(null);
  }
}
