/** Which match is at the table: opening one, dealing a new one, practice, and other tabs. */

import { ApiError, backOff, matchPath } from "../common/api.js";
import { _ } from "../common/language.js";
import {
  addressOf,
  forgetPlace,
  matchInAddress,
  noteOwnMatch,
  notePlace,
  ownMatch,
} from "../common/place.js";
import { keep } from "../common/remembered.js";
import { SERVED } from "../common/site.js";
import { chime } from "../common/sound.js";
import {
  atStake,
  deal,
  find,
  inProgress,
  matchToOpen,
  termsOf,
  unscored,
  withdraw,
} from "./choosing.js";
import { Connection, ignoreClosed } from "./connection.js";
import { LEVELS } from "./levels.js";
import { levelOf } from "./options.js";
import { Session } from "./session.js";
import { UNDECIDED } from "./state.js";

/** @import { OpenMatches, Welcome } from "../common/api-types.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Invitation, Store, View } from "./state.js" */
/** @typedef {{view: View | Invitation, resumed?: boolean, notice?: string}} Opening */
/**
 * The level may be "friend", and then the player may give a name. With `adopt`, the terms become
 * the player's own rules once the match is made. With `onDevice`, the server is not asked.
 * @typedef {{rules: string, house?: View["house"], level: string, name?: string, adopt?: boolean, onDevice?: boolean}} Choice
 */

const RETRY_MS = 2000;
const FIRST_MATCH = { rules: "standard", level: "intermediate" };

/** Firefox refuses a channel where cookies are blocked, and the table must still open to say so. */
function otherTabs() {
  try {
    return new BroadcastChannel("ginrummy");
  } catch {
    return null;
  }
}

export class Matches {
  /** Whether the server offers the game for keeping on a device. */
  mayKeep = false;
  /** The open matches, if they were asked for in opening this one. @type {OpenMatches | undefined} */
  friends;
  /** @type {Session | null} */
  session = null;
  #store;
  #playback;
  #connection;
  #tabs = otherTabs();

  /** @param {Store} store @param {Playback} playback */
  constructor(store, playback) {
    this.#store = store;
    this.#playback = playback;
    this.#connection = new Connection(store);
    this.#tabs?.addEventListener("message", ({ data }) => this.#hear(data));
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
   * @param {string | null} id without one, the match that the player most likely wants, or a new one
   * @param {string} [notice]
   */
  open(id, notice) {
    const askFriends = !id && new URLSearchParams(location.search).get("opponent") !== "computer";
    return this.#change(async (server) => {
      const [table, wanted, friends] = await Promise.all([
        this.#welcome(server),
        find(server, id),
        askFriends ? server.call("GET", "/api/friends") : undefined,
      ]);
      this.friends = friends;
      if (id && !wanted) {
        forgetPlace(id);
        if (!SERVED) return void this.open(null, _("That match is not on this device."));
        return location.replace(`/missing?match=${encodeURIComponent(id)}`);
      }
      const chosen = matchToOpen(table, friends?.matches);
      const view =
        wanted ?? (chosen === table.match?.id ? table.match : await find(server, chosen));
      return {
        view: await (view ? unscored(server, view) : deal(server, table.last ?? FIRST_MATCH)),
        resumed: view !== null,
        notice,
      };
    });
  }

  /**
   * Deal the match that a link names; or else open the one in progress, and ask.
   * @param {Choice} choice @param {(left: View) => void} ask
   */
  async openLink(choice, ask) {
    /** @type {View | null} */
    let left = null;
    await this.#change(async (server) => {
      const table = await this.#welcome(server);
      if (!LEVELS.some(({ name }) => name === choice.level)) {
        return void this.open(null, _("That link names no level. Choose one at the top."));
      }
      left = inProgress(table);
      if (left) return { view: left, resumed: true };
      const view = await deal(server, choice);
      this.#tabs?.postMessage({ id: view.id, replaces: table.latest });
      return { view };
    });
    if (left) ask(left);
  }

  /** @param {Connection} server @returns {Promise<Welcome>} */
  async #welcome(server) {
    const table = await server.call("GET", "/api/table");
    this.mayKeep = table.offline;
    return table;
  }

  /** What a new match would leave. No move counts until that is known. */
  async atStake() {
    this.#store.update({ checking: true });
    return atStake(this.current?.id).finally(() => this.#store.update({ checking: false }));
  }

  /** @param {Choice} choice */
  start(choice) {
    const earlier = this.current;
    return this.#change(async (server) => {
      const view = await deal(server, choice);
      if (choice.adopt && choice.rules === "custom") keep({ house: choice.house });
      // A match with a friend neither replaces another nor is replaced.
      const withFriend = [view, earlier].some((match) => match?.kind === "friend");
      if (!withFriend) this.#tabs?.postMessage({ id: view.id, replaces: ownMatch() });
      if (earlier?.phase !== "invited" || view.phase !== "invited") return { view };
      const sameRules = JSON.stringify(earlier.house) === JSON.stringify(view.house);
      return { view, notice: sameRules ? "" : await withdraw(server, earlier) };
    });
  }

  /** Take the match on show off the table, since it has been deleted. */
  startAfresh() {
    forgetPlace(this.current?.id);
    history.replaceState(null, "", addressOf(null));
    this.session = null;
    this.#playback.clear();
    return this.open(null);
  }

  /** Open a match, so that Back leads to the one on show. @param {string | null} id */
  goTo(id) {
    history.pushState(null, "");
    return this.open(id);
  }

  /**
   * Leave the match on show for another. If that one cannot be had, come back and say why.
   * @param {(server: Connection) => Promise<Opening | void>} fetchMatch
   */
  async #change(fetchMatch) {
    const [store, playback] = [this.#store, this.#playback];
    this.#connection.close();
    const connection = new Connection(store);
    this.#connection = connection;
    this.friends = undefined;
    playback.stop();
    store.update({ ...UNDECIDED, busy: true, trouble: "" });

    const opening = await fetchMatch(connection).catch((error) => this.#wayBack(error));
    if (!opening) return;
    const { view, ...how } = opening;
    notePlace(view);
    if (view.phase === "invited") return this.#invite(view, connection, how.notice);
    this.session = new Session(store, playback, connection, view, {
      onSent: () => this.#tabs?.postMessage({ id: view.id }),
      onRematch: (id) =>
        this.#change(async (server) => ({ view: await server.call("GET", matchPath(id)) })),
      onGoneBack: (notice) => {
        store.update({ view: null });
        this.open(view.id, notice);
      },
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
      (view) => {
        if (view.phase === "invited") return;
        chime([view]);
        this.#change(async () => ({ view }));
      },
      () => this.open(null, _("The invitation was withdrawn, or has expired.")),
    );
    const onWithdrawn = () => this.open(null, _("You withdrew the invitation."));
    const fetchPanel = () => import("./views/invitation.js").catch(() => null);
    let panel = await fetchPanel();
    while (!panel && !connection.closed) {
      store.update({ trouble: _("The invitation could not be shown. Trying again…") });
      await backOff(RETRY_MS);
      panel = await fetchPanel();
    }
    if (!panel || connection.closed) return;
    store.update({ view: null, invitation, busy: false, notice, trouble: "" });
    panel.showInvitation(store, connection, invitation, onWithdrawn);
  }

  /** @param {unknown} error @returns {Opening | void} */
  #wayBack(error) {
    if (!(error instanceof ApiError)) return ignoreClosed(error);
    if (this.current) return { view: this.current, resumed: true, notice: error.message };
    this.#store.update({ trouble: `${error.message} ${_("Reload this page to go on.")}` });
  }

  /** @param {{id: string, replaces?: string | null}} news from another tab */
  #hear({ id, replaces }) {
    const view = this.session?.view;
    if (id === view?.id) this.session?.catchUp();
    if (!view || view.kind === "friend" || !replaces || replaces !== ownMatch()) return;
    // A result or a practice hand stays on show.
    if (view.practice) noteOwnMatch(id);
    else if (!view.winner) this.open(id, _("A new match was started in another tab."));
  }
}
