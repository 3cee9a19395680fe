/** Which match is at the table: opening one, dealing a new one, practice, and other tabs. */

import { ApiError, request } from "../common/api.js";
import { loadStyles } from "../common/dom.js";
import { freshNonce, remember } from "../fair/record.js";
import { Connection, ignoreClosed } from "./connection.js";
import { levelOf } from "./options.js";
import { matchInAddress, noteOwnMatch, notePlace, ownMatch } from "./place.js";
import { Session } from "./session.js";
import { UNDECIDED } from "./state.js";

/** @import { Playback } from "./playback.js" */
/** @import { Store } from "./state.js" */
/** @import { Choice, Invitation, Level, View } from "./types.js" */
/** @typedef {{view: View | Invitation, resumed?: boolean, notice?: string}} Opening */
/** @typedef {typeof request} Call */

const FIRST_MATCH = { rules: "standard", level: "intermediate" };

/** @param {{rules: string, house?: Choice["house"]}} choice */
const termsOf = ({ rules, house }) => (rules === "custom" ? { rules, house } : { rules });

/** @param {string} id */
const pathOf = (id) => `/api/matches/${encodeURIComponent(id)}`;

/** @param {Call} call @param {string | null} id @returns {Promise<View | Invitation | null>} */
async function find(call, id) {
  try {
    return id ? await call("GET", pathOf(id)) : null;
  } catch (error) {
    if (error instanceof ApiError && [404, 422].includes(error.status)) return null;
    throw error;
  }
}

/** @param {Call} call @param {Choice} choice @returns {Promise<View | Invitation>} */
async function deal(call, choice) {
  const { commitment } = await call("POST", "/api/commitments");
  const nonce = freshNonce();
  const { level, name } = choice;
  const opponent = level === "friend" ? { opponent: level, name } : { level };
  const body = { ...termsOf(choice), ...opponent, commitment, nonce };
  const view = await call("POST", "/api/matches", body);
  remember(view.id, 1, commitment, nonce);
  return view;
}

export class Matches {
  /** @type {Level[]} */
  levels = [];
  /** @type {Session | null} */
  session = null;
  #store;
  #playback;
  #connection;
  #tabs = new BroadcastChannel("ginrummy");

  /** @param {Store} store @param {Playback} playback */
  constructor(store, playback) {
    this.#store = store;
    this.#playback = playback;
    this.#connection = new Connection(store);
    this.#tabs.onmessage = ({ data }) => this.#hear(data);
    const catchUp = () => document.hidden || this.session?.catchUp();
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("focus", catchUp);
    addEventListener("online", catchUp);
    addEventListener("popstate", () => this.open(matchInAddress()));
    addEventListener("pageshow", () => this.current && notePlace(this.current));
  }

  /** The match at the table, or the invitation to it. */
  get current() {
    return this.session?.view ?? this.#store.state.invitation;
  }

  /** @returns {Choice} */
  get choice() {
    const { current } = this;
    return current ? { ...termsOf(current), level: levelOf(current) } : FIRST_MATCH;
  }

  /**
   * @param {string | null} id without one, the match last played, finished or not, or else a new one
   * @param {string} [notice]
   */
  open(id, notice) {
    return this.#change(async (call) => {
      const [table, wanted] = await Promise.all([call("GET", "/api/table"), find(call, id)]);
      this.levels = table.levels;
      const view = wanted ?? table.match ?? (await find(call, table.latest));
      return {
        view: view ?? (await deal(call, table.last ?? FIRST_MATCH)),
        resumed: view !== null,
        notice: id && !wanted ? "That match was not found, so here is your own table." : notice,
      };
    });
  }

  /** @param {Choice} choice */
  start(choice) {
    return this.#change(async (call) => {
      const view = await deal(call, choice);
      // A match with a friend neither replaces another nor is replaced.
      const withFriend = [view, this.current].some((match) => match?.kind === "friend");
      if (!withFriend) this.#tabs.postMessage({ id: view.id, replaces: ownMatch() });
      return { view };
    });
  }

  /** Play the finished hand again, from the other seat. @param {View} view */
  practise({ id, hand_number }) {
    return this.#change(async (call) => {
      const path = `/api/matches/${id}/hands/${hand_number}/practice`;
      const view = await call("POST", path, { step: 0, swap: true });
      history.pushState(null, "");
      return { view, resumed: true };
    });
  }

  leavePractice() {
    history.pushState(null, "");
    return this.open(ownMatch());
  }

  /**
   * Leave the match on show for another. If that one cannot be had, come back and say why.
   * @param {(call: Call) => Promise<Opening>} fetchMatch
   */
  async #change(fetchMatch) {
    const [store, playback] = [this.#store, this.#playback];
    this.#connection.close();
    const connection = new Connection(store);
    this.#connection = connection;
    playback.stop();
    store.update({ ...UNDECIDED, busy: true, trouble: "" });

    /** @type {Opening | void} */
    const opening = await fetchMatch((...sent) => connection.call(() => request(...sent))).catch(
      (error) => this.#wayBack(error),
    );
    if (!opening) return;
    const { view, ...how } = opening;
    notePlace(view);
    if (view.phase === "invited") return this.#invite(view, connection, how.notice);
    this.session = new Session({ store, playback, connection }, view, {
      onSent: () => this.#tabs.postMessage({ id: view.id }),
      onRematch: (id) => this.#change(async (call) => ({ view: await call("GET", pathOf(id)) })),
    });
    if (view.kind === "friend" && !view.rematch) this.session.followFriend();
    await this.session.receive(view, how);
  }

  /** Show the link until the friend joins. @param {Invitation} invitation @param {Connection} connection */
  async #invite(invitation, connection, notice = "") {
    const store = this.#store;
    this.session = null;
    connection.follow(
      invitation,
      (view) => view.phase === "invited" || this.#change(async () => ({ view })),
      () => this.open(null, "The invitation was withdrawn, or has expired."),
    );
    const onWithdrawn = () => this.open(null, "You withdrew the invitation.");
    try {
      const [panel] = await Promise.all([import("../friend/invitation.js"), loadStyles("friend")]);
      if (connection.closed) return;
      store.update({ view: null, invitation, busy: false, notice });
      panel.showInvitation(store, connection, invitation, onWithdrawn);
    } catch {
      store.update({ trouble: "The invitation could not be shown. Reload this page." });
    }
  }

  /** @param {unknown} error @returns {Opening | void} */
  #wayBack(error) {
    if (!(error instanceof ApiError)) return ignoreClosed(error);
    if (this.current) return { view: this.current, resumed: true, notice: error.message };
    this.#store.update({ trouble: `${error.message} Reload this page to go on.` });
  }

  /** @param {{id: string, replaces?: string | null}} news from another tab */
  #hear({ id, replaces }) {
    const view = this.session?.view;
    if (id === view?.id) this.session?.catchUp();
    if (!view || view.kind === "friend" || !replaces || replaces !== ownMatch()) return;
    // A result or a practice hand stays on show.
    if (view.practice) noteOwnMatch(id);
    else if (!view.winner) this.open(id, "A new match was started in another tab.");
  }
}
