/** Which match is at the table: opening one, dealing a new one, practice, and other tabs. */

import { ApiError, orNull } from "../common/api.js";
import { freshNonce, remember } from "../common/fair/record.js";
import { waitsForYou } from "../common/friends.js";
import { _ } from "../common/language.js";
import { forgetPlace, matchInAddress, noteOwnMatch, notePlace, ownMatch } from "../common/place.js";
import { keep } from "../common/remembered.js";
import { chime } from "../common/sound.js";
import { Connection, ignoreClosed } from "./connection.js";
import { levelOf } from "./options.js";
import { Session } from "./session.js";
import { UNDECIDED } from "./state.js";

/** @import { OpenMatch, OpenMatches, Welcome } from "../common/api-types.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Invitation, Store, View } from "./state.js" */
/** @typedef {{view: View | Invitation, resumed?: boolean, notice?: string}} Opening */
/**
 * The level may be "friend", and then the player may give a name. With `adopt`, the terms become
 * the player's own rules once the match is made.
 * @typedef {{rules: string, house?: View["house"], level: string, name?: string, adopt?: boolean}} Choice
 */

const FIRST_MATCH = { rules: "standard", level: "intermediate" };

/** @param {{rules: string, house?: Choice["house"]}} choice */
const termsOf = ({ rules, house }) => (rules === "custom" ? { rules, house } : { rules });

/** @param {string} id */
const pathOf = (id) => `/api/matches/${encodeURIComponent(id)}`;

/** @param {Connection} server @param {string | null} id @returns {Promise<View | Invitation | null>} */
const find = async (server, id) => (id ? server.call("GET", pathOf(id)).catch(orNull) : null);

/** @param {Connection} server @param {Invitation} invitation @returns {Promise<string>} what became of it */
async function withdraw(server, { id }) {
  try {
    await server.withdraw(id);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 409) return _("A friend has already joined by the earlier link.");
    if (error.status !== 404) return _("The earlier link could not be withdrawn.");
  }
  return _("The earlier link is withdrawn. Send this one instead.");
}

/** @param {Connection} server @param {Choice} choice @returns {Promise<View | Invitation>} */
async function deal(server, choice) {
  const { commitment } = await server.call("POST", "/api/commitments");
  const nonce = freshNonce();
  const { level, name } = choice;
  const opponent = level === "friend" ? { opponent: level, name } : { level };
  const body = { ...termsOf(choice), ...opponent, commitment, nonce };
  const view = await server.call("POST", "/api/matches", body);
  remember(view.id, 1, commitment, nonce);
  return view;
}

/**
 * When the address names no match: a friend who waits comes first, unless a hand against the
 * computer is under way. Then comes a match that goes on, and then the last one.
 * @param {Welcome} table @param {OpenMatch[]} friends
 * @returns {string | null} null if one must be dealt
 */
function matchToOpen({ match, latest }, friends = []) {
  const inMidHand = match && !match.result && match.events.some(({ who }) => who === "you");
  const waiting = inMidHand ? undefined : friends.find(waitsForYou);
  const goingOn = friends.find(({ invite, news, asked }) => !invite && !news && !asked);
  return (waiting ?? match ?? goingOn)?.id ?? latest;
}

/** Firefox refuses a channel where cookies are blocked, and the table must still open to say so. */
function otherTabs() {
  try {
    return new BroadcastChannel("ginrummy");
  } catch {
    return null;
  }
}

export class Matches {
  /** @type {Welcome["levels"]} */
  levels = [];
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
        server.call("GET", "/api/table"),
        find(server, id),
        askFriends ? server.call("GET", "/api/friends") : undefined,
      ]);
      this.levels = table.levels;
      this.friends = friends;
      if (id && !wanted) {
        forgetPlace(id);
        return location.replace(`/missing?match=${encodeURIComponent(id)}`);
      }
      const chosen = matchToOpen(table, friends?.matches);
      const view =
        wanted ?? (chosen === table.match?.id ? table.match : await find(server, chosen));
      return {
        view: view ?? (await deal(server, table.last ?? FIRST_MATCH)),
        resumed: view !== null,
        notice,
      };
    });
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

  leavePractice() {
    history.pushState(null, "");
    return this.open(ownMatch());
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
        this.#change(async (server) => ({ view: await server.call("GET", pathOf(id)) })),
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
    try {
      const panel = await import("./views/invitation.js");
      if (connection.closed) return;
      store.update({ view: null, invitation, busy: false, notice });
      panel.showInvitation(store, connection, invitation, onWithdrawn);
    } catch {
      store.update({ trouble: _("The invitation could not be shown. Reload this page.") });
    }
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
