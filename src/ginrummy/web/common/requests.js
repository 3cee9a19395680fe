/** Asking the server, and telling the reader when that takes a while or fails. */

import { ApiError, persist, request } from "./api.js";
import { el, setText } from "./dom.js";
import { _ } from "./language.js";
import { matchesSent } from "./on-device.js";

const trouble = el("p", { class: "trouble", role: "status" });
document.querySelector("main")?.append(trouble);

/** Wait out a server that is away or busy. @param {() => Promise<any>} send */
const patiently = (send) =>
  persist(send, (error) =>
    setText(
      trouble,
      error
        ? `${error.body?.detail ?? _("The server cannot be reached.")} ${_("Trying again…")}`
        : "",
    ),
  );

/** @param {string} path */
export async function get(path) {
  await matchesSent;
  return patiently(() => request("GET", path));
}

/** A POST that changes nothing, and so may be repeated. @param {string} path @param {object} body */
export const query = (path, body) => patiently(() => request("POST", path, body));

/** What went wrong, and what to do about it. @param {ApiError} error */
export function inWords({ status, message }) {
  if (!status) return `${message} ${_("Check your connection and try again.")}`;
  // The rules' refusals are also the command line's, and begin in lower case.
  return message.charAt(0).toUpperCase() + message.slice(1);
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
