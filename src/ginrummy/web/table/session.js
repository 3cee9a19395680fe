/** One match on the server: sending its moves, taking them back, hints, and keeping up with it. */

import { ApiError, matchPath, persist, request } from "../common/api.js";
import * as record from "../common/fair/record.js";
import { _ } from "../common/language.js";
import { notePlace } from "../common/place.js";
import { chime } from "../common/sound.js";
import { ignoreClosed, TAB, WARMING_UP } from "./connection.js";
import { UNDECIDED } from "./state.js";
import { notCounted, takenBack } from "./words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Invitation, Store, View } from "./state.js" */

const LONGEST_WARM_UP_MS = 30_000;
const GONE = _("This match is no longer on the server. Choose New match.");
const GONE_FROM_DEVICE = _("This match is no longer on this device. Choose New match.");
const GONE_WITH_FRIEND = _(
  "This match is no longer on the server. After a restore, your friend’s link may open it again.",
);
const JOIN_AGAIN = _("The server has gone back, as after a restore. Your friend must join again.");
const RESTORED = _("The server was restored from a backup. Any hand in play has been dealt again.");
const GONE_BACK = _("The server has gone back in this match, as after a restore from a backup.");

/**
 * Whether a later view holds the move that was sent from an earlier one.
 * @param {View} before @param {View} after @param {string} move
 */
function counted(before, after, move) {
  if (move === "takeback") return after.takebacks > before.takebacks;
  if (move === "resign") return Boolean(after.resigned);
  if (move === "rematch") return Boolean(after.rematch || after.ready?.you);
  if (move === "decline" || move === "withdraw") return Boolean(after.called_off);
  if (move === "deal") return after.hand_number > before.hand_number || Boolean(after.ready?.you);
  const [action, card] = move.split(" ");
  const next = after.hand_number === before.hand_number && after.events[before.events.length];
  return Boolean(next && next.action === action && (!card || next.card === card));
}

/** Whether the friend made the change, and not the player somewhere else. @param {View} before @param {View} after */
function byFriend(before, after) {
  if (after.resigned !== before.resigned) return after.resigned === "friend";
  if (after.called_off && !before.called_off) return after.called_off.by === "friend";
  if (after.rematch || after.hand_number > before.hand_number) return Boolean(before.ready?.you);
  if (after.ready?.friend && !before.ready?.friend) return true;
  return after.events.slice(before.events.length).some(({ who }) => who === "friend");
}

/** @param {View} before @param {View} after */
const restoredBetween = (before, after) =>
  after.restored && after.restored.at !== before.restored?.at;

export class Session {
  #store;
  #playback;
  #connection;
  #table;
  #path;
  /** The latest view that came unasked. It waits while the table is busy. @type {View} */
  #news;

  /**
   * @param {Store} store @param {Playback} playback @param {Connection} connection @param {View} view
   * @param {{onSent: () => void, onRematch: (id: string) => void, onGoneBack: (notice: string) => void}} table
   *   `onSent` is called whenever the match may have changed on the server
   */
  constructor(store, playback, connection, view, table) {
    /** The latest view from the server. The one on show may be a move ahead of it. */
    this.view = view;
    this.#news = view;
    this.#store = store;
    this.#playback = playback;
    this.#connection = connection;
    this.#table = table;
    this.#path = matchPath(view.id);
  }

  /** @param {View} view @param {{resumed?: boolean, notice?: string}} [how] */
  async receive(view, { resumed = false, notice = "" } = {}) {
    const agreed = !this.view.rematch && view.rematch;
    const restored = record.noteRestore(view);
    this.view = view;
    if (!view.offline) record.witness(view);
    if (view.practice && view.result) notePlace(view);
    if (agreed) return this.#table.onRematch(agreed);
    await this.#playback.present(view, resumed);
    if (this.#connection.closed) return;
    if (notice || restored) this.#store.tell(notice || RESTORED);
    await this.#showNews();
  }

  /** Show the friend's moves, and whether they are there, for as long as the match is on show. */
  async followFriend() {
    this.#store.update({ present: Boolean(this.view.present) });
    await this.#connection.follow(
      this.view,
      (view) => this.#hear(view),
      () => {
        this.#store.update({ present: false });
        this.#store.tell(GONE_WITH_FRIEND);
      },
    );
  }

  /** Show what was played in another tab or on another device. */
  async catchUp() {
    const latest = await request("GET", this.#path).catch(() => null);
    if (latest && !this.#connection.closed) this.#hear(latest);
  }

  /** @param {View | Invitation} view */
  #hear(view) {
    if (view.phase === "invited") return this.#table.onGoneBack(JOIN_AGAIN);
    if (restoredBetween(this.view, view)) return this.#table.onGoneBack(RESTORED);
    if (view.seq < this.#news.seq) return;
    if (view.seq > this.#news.seq && byFriend(this.#news, view)) chime([view]);
    this.#news = view;
    this.#store.update({ present: Boolean(view.present) });
    this.#showNews();
  }

  async #showNews() {
    if (this.#store.state.busy || this.#news.seq <= this.view.seq) return;
    this.#store.update({ ...UNDECIDED, busy: true });
    await this.receive(this.#news);
  }

  /** @param {string} move @param {View["arrangement"]} [declared] with a knock */
  async send(move, declared) {
    const { view } = this;
    const [action, card = null] = move.split(" ");
    // On the device, nothing is shown until it is stored.
    if ((action === "discard" || action === "knock") && !view.offline) {
      const arrangement = declared ?? view.arrangement;
      this.#playback.showShedding({ ...view, arrangement }, { who: "you", action, card });
    } else {
      this.#store.update({ ...UNDECIDED, busy: true });
    }
    const commitment = ["deal", "rematch"].includes(move) && view.next_commitment;
    const nonce = commitment ? record.freshNonce() : undefined;
    // A rematch has no id yet, so its first hand is noted under its commitment.
    /** @type {[string, number]} */
    const hand = move === "deal" ? [view.id, view.hand_number + 1] : [`${commitment}`, 1];
    const seenBefore = record.recall(...hand).held;
    if (commitment && nonce) {
      record.remember(...hand, commitment, nonce);
      record.overtaken(...hand);
    }
    const next = await this.#post("moves", { move, melds: declared?.melds, nonce }, move);
    if (!next) return;
    // A match with no move yet keeps its `seq` through a restore.
    if (restoredBetween(view, next) && !view.started) return this.#table.onGoneBack(RESTORED);
    record.noteRestore(next, false);
    if (commitment && nonce && seenBefore) record.dealtTwice(...hand, commitment, nonce);
    if (nonce) record.accepted(...hand);
    this.#store.update({ present: Boolean(next.present) });
    await this.receive(next);
  }

  /** Whatever is being shown or sent: a resignation is accepted at any time. */
  async resign() {
    const next = await this.#post("moves", { move: "resign" }, "resign");
    if (next) this.#hear(next);
  }

  async takeBack() {
    this.#store.update({ ...UNDECIDED, busy: true });
    const undone = this.view.events.findLast(({ who }) => who === "you");
    const next = await this.#post("takeback", {}, "takeback");
    if (next) await this.receive(next, { notice: undone && takenBack(undone, next) });
  }

  /** Fetch a hint and show it, unless the player has stopped waiting for it. */
  async askForHint() {
    const { view } = this;
    const store = this.#store;
    const wanted = () => store.state.view === view && store.state.hintWait !== "";
    const giveUpAt = Date.now() + LONGEST_WARM_UP_MS;
    store.update({ ...UNDECIDED, hintWait: _("Thinking…") });
    try {
      const hint = await persist(
        async () => (wanted() ? request("GET", `${this.#path}/hint`) : null),
        (error) => error && wanted() && store.update({ hintWait: WARMING_UP }),
        (error) => Boolean(error.body?.warming_up) && Date.now() < giveUpAt,
      );
      if (hint && wanted()) store.update({ hint, hintWait: "" });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!wanted()) return;
      store.update({ hintWait: "" });
      const notice = `${_("No hint.")} ${error.message}`;
      store.tell(notice);
      const withdraw = () => store.state.notice === notice && store.update({ notice: "" });
      addEventListener("online", withdraw, { once: true });
    }
  }

  /**
   * @param {"moves" | "takeback"} route @param {object} body @param {string} move
   * @returns {Promise<View | void>} nothing if the answer was an error, which has been dealt with
   */
  async #post(route, body, move) {
    const sent = { seq: this.view.seq, tab: TAB, ...body };
    try {
      return await this.#connection.call(
        "POST",
        `${this.#path}/${route}`,
        sent,
        this.#table.onSent,
      );
    } catch (error) {
      if (!(error instanceof ApiError)) return ignoreClosed(error);
      await this.#recover(error, move);
    }
  }

  /**
   * Show the match as the server has it, and say what became of the move. After a lost answer or
   * a fault on the server, it may have counted all the same.
   * @param {ApiError} error @param {string} move
   */
  async #recover(error, move) {
    const before = this.view;
    /** @type {View} */
    let now = error.status === 409 && error.body?.id ? error.body : before;
    if (error.status === 500) now = await request("GET", this.#path).catch(() => before);
    if (this.#connection.closed) return;
    if (restoredBetween(before, now)) return this.#table.onGoneBack(RESTORED);
    if (now.seq < before.seq) return this.#table.onGoneBack(GONE_BACK);
    if (now.seq === before.seq) {
      let gone = before.kind === "friend" ? GONE_WITH_FRIEND : GONE;
      if (before.offline) gone = GONE_FROM_DEVICE;
      return this.receive(before, { notice: error.status === 404 ? gone : error.message });
    }
    const notice = counted(before, now, move) ? "" : notCounted(move, before, now);
    return this.receive(now, { notice });
  }
}
