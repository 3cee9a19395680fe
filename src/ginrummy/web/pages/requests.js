/** Asking the server, and telling the reader when that takes a while or fails. */

import { ApiError, persist, request } from "../common/api.js";
import { byId, capitalise, el, setText } from "../common/dom.js";

const trouble = el("p", { class: "trouble", role: "status" });
document.querySelector("main")?.append(trouble);

/** GET, waiting out a server that is away or busy. @param {string} path */
export const get = (path) =>
  persist(
    () => request("GET", path),
    (error) => setText(trouble, error ? `${error.message} Trying again…` : ""),
  );

/** @param {string} match @param {number} [hand] */
export function matchPath(match, hand) {
  return `/api/matches/${encodeURIComponent(match)}${hand ? `/hands/${hand}` : ""}`;
}

/**
 * What stands in for content that is not there, and where to go instead.
 * @param {string} title @param {string} text
 */
export function emptyState(title, text, href = "/", action = "Play a hand") {
  return el(
    "section",
    { class: "panel empty" },
    el("h2", {}, title),
    el("p", {}, text),
    el("a", { class: "button primary", href }, action),
  );
}

/** Fill the page's #content, or say why not. @param {() => Promise<Node[]>} build */
export async function showContent(build) {
  const content = byId("content");
  try {
    content.replaceChildren(...(await build()));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const text =
      error.status === 404
        ? "A match opens only in the browser that played it, or on a device joined to that one."
        : error.message;
    const title = error.status === 404 ? "Match not found" : "This could not be loaded";
    content.replaceChildren(emptyState(title, text, "/progress", "See your matches"));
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
    message.textContent = capitalise(error.message);
  } finally {
    waiting.delete(message);
  }
}
