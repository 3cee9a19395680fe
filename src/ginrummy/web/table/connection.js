/** The requests made for one match. Each is sent until it is answered, and the table says why it waits. */

import { ApiError, backOff, matchPath, persist, request } from "../common/api.js";
import { byId } from "../common/dom.js";
import { _ } from "../common/language.js";
import { matchInAddress } from "../common/place.js";
import { announce } from "./output.js";

/** @import { Invitation, Store, View } from "./state.js" */

const SLOW_MS = 2000;
const CUT_OFF_MS = 4000;
/** The server holds a wait for 25 s. */
const LONGEST_WAIT_MS = 35_000;
const HIDDEN_EVERY_MS = 4000;
const NO_NEWS_PAUSE_MS = 500;
export const WARMING_UP = _("The engine is warming up. This takes a few seconds…");

/** Sent with moves and waits, so that the server does not tell this page of its own moves twice. */
export const TAB = Math.random().toString(36).slice(2);

/** Thrown into work that belongs to a match which the player has left. */
class Closed extends Error {}

/** For a promise's `catch`. @param {unknown} error */
export function ignoreClosed(error) {
  if (!(error instanceof Closed)) throw error;
}

/** @param {ApiError} error */
function describe(error) {
  if (error.body?.warming_up) return WARMING_UP;
  return `${error.body?.detail ? error.message : _("Connection lost.")} ${_("Trying again…")}`;
}

/** Asks for the first view that differs from this one. @param {View | Invitation} view */
const queryAfter = (view) =>
  `?after=${view.seq}&present=${"present" in view && view.present}&tab=${TAB}`;

export class Connection {
  closed = false;
  #store;
  #wait = new AbortController();
  #cutOff = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  close() {
    this.#report(null);
    this.closed = true;
    this.#wait.abort();
  }

  /**
   * Hand over a match with a friend each time that it changes, until the connection is closed.
   * @param {View | Invitation} known
   * @param {(view: View | Invitation) => void} hear
   * @param {() => void} onGone the server no longer has it
   */
  async follow(known, hear, onGone) {
    const path = matchPath(known.id);
    let query = queryAfter(known);
    let troubled = false;
    while (!this.closed) {
      const view = await persist(
        // A browser has six connections to a server, so a hidden tab holds none. After a failure,
        // a prompt answer is wanted, to end the message.
        () => this.#waitFor(document.hidden || troubled ? path : path + query),
        (error) => {
          troubled = error !== null;
          this.#report(error);
        },
        () => true,
      );
      if (this.closed) return;
      if (!view) return onGone();
      hear(view);
      const news = query !== queryAfter(view);
      query = queryAfter(view);
      if (!news) await backOff(document.hidden ? HIDDEN_EVERY_MS : NO_NEWS_PAUSE_MS);
    }
  }

  /** @param {string} path @returns {Promise<View | Invitation | null>} null if it is gone or unwanted */
  async #waitFor(path) {
    if (this.closed) return null;
    const wait = new AbortController();
    const timer = setTimeout(() => wait.abort(), LONGEST_WAIT_MS);
    this.#wait = wait;
    try {
      return await request("GET", path, undefined, wait.signal);
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) return null;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * A request that is safe to repeat.
   * @param {"GET" | "POST"} method @param {string} path @param {object} [body]
   * @param {() => void} [onSent] called after each attempt
   */
  async call(method, path, body, onSent) {
    const check = () => {
      if (this.closed) throw new Closed();
    };
    const { state } = this.#store;
    const slow = setTimeout(() => {
      if (!(state.deviceNote || state.view?.offline)) this.#say(_("Waiting for the server…"));
    }, SLOW_MS);
    try {
      return await persist(
        async () => {
          check();
          return request(method, path, body).finally(onSent).finally(check);
        },
        (error) => {
          clearTimeout(slow);
          if (error instanceof ApiError) this.#report(error);
        },
      );
    } finally {
      clearTimeout(slow);
      this.#report(null);
    }
  }

  /** @param {string} id an invitation's */
  withdraw(id) {
    return this.call("POST", `${matchPath(id)}/moves`, { seq: 0, move: "resign" });
  }

  /** @param {ApiError | null} error null once it is over */
  #report(error) {
    if (this.closed) return;
    const store = this.#store;
    this.#say(error ? describe(error) : "");
    if (error?.away && matchInAddress()) {
      this.#cutOff ||= setTimeout(
        () => {
          store.update({ cutOff: true });
          announce(byId("safe").textContent);
        },
        store.state.view ? CUT_OFF_MS : 0,
      );
    } else if (this.#cutOff) {
      clearTimeout(this.#cutOff);
      this.#cutOff = 0;
      store.update({ cutOff: false });
    }
  }

  /** @param {string} trouble */
  #say(trouble) {
    if (this.closed || trouble === this.#store.state.trouble) return;
    announce(trouble);
    this.#store.update({ trouble });
  }
}
