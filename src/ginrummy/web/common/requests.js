/** Asking the server, and telling the reader when that takes a while or fails. */

import { ApiError, persist, request } from "./api.js";
import { byId, capitalise, el, setText } from "./dom.js";
import { tableLink } from "./frame.js";

const NO_ANSWER = "The server cannot be reached.";
const trouble = el("p", { class: "trouble", role: "status" });
document.querySelector("main")?.append(trouble);

/** Wait out a server that is away or busy. @param {() => Promise<any>} send */
const patiently = (send) =>
  persist(send, (error) =>
    setText(trouble, error ? `${error.body?.detail ?? NO_ANSWER} Trying again…` : ""),
  );

/** @param {string} path */
export const get = (path) => patiently(() => request("GET", path));

/** A POST that changes nothing, and so may be repeated. @param {string} path @param {object} body */
export const query = (path, body) => patiently(() => request("POST", path, body));

/** @param {string} match @param {number} [hand] */
export function matchPath(match, hand) {
  return `/api/matches/${encodeURIComponent(match)}${hand ? `/hands/${hand}` : ""}`;
}

/**
 * What stands in for content that is not there, and where to go instead.
 * @param {string} title @param {string} text
 */
export function emptyState(title, text, href = tableLink(), action = "Play a hand") {
  return el(
    "section",
    { class: "panel empty" },
    el("h2", {}, title),
    el("p", {}, text),
    el("a", { class: "button primary", href }, action),
  );
}

/** What went wrong, and what to do about it. @param {ApiError} error */
export function inWords(error) {
  if (error.status === 0) return `${NO_ANSWER} Check your connection and try again.`;
  if (error.status === 500 || typeof error.body?.detail !== "string") {
    return "Something went wrong on the server. Try again in a moment.";
  }
  return capitalise(error.message);
}

async function notFound() {
  const { matchNotFound } = await import("./claim.js");
  return matchNotFound("/progress", "See your matches");
}

/** @param {ApiError} error */
function notLoaded(error) {
  const here = location.pathname + location.search;
  return emptyState("This could not be loaded", inWords(error), here, "Try again");
}

/** Fill the page's #content, or say why not. @param {() => Promise<Node[]>} build */
export async function showContent(build) {
  const content = byId("content");
  try {
    content.replaceChildren(...(await build()));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    content.replaceChildren(error.status === 404 ? await notFound() : notLoaded(error));
  }
  content.removeAttribute("aria-busy");
}

/** @type {WeakSet<HTMLElement>} */
const waiting = new WeakSet();

/**
 * Do what the reader asked, once however often they click, and put any refusal in `message`.
 * @param {HTMLElement} message @param {() => Promise<void>} action
 */
export async function attempt(message, action) {
  if (waiting.has(message)) return;
  waiting.add(message);
  message.replaceChildren();
  message.classList.remove("success");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    message.textContent = inWords(error);
  } finally {
    waiting.delete(message);
  }
}
