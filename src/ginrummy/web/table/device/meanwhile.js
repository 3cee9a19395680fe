/** While the server is away: the offer of a match on the device, and the way back to the one that waits. */

import { ApiError, askServer, backOff } from "../../common/api.js";
import * as journals from "../../common/device/journals.js";
import { byId } from "../../common/dom.js";
import { _ } from "../../common/language.js";
import { matchInAddress } from "../../common/place.js";
import { usesDevice } from "../../common/site.js";
import { load, save } from "../../common/storage.js";
import { canPlay, goingOn, LONGEST_WAIT_MS, onServer } from "./routes.js";

/** @import { Matches } from "../matches.js" */
/** @import { Store } from "../state.js" */
/** @import { Note } from "./notes.js" */

const LOOK_AGAIN_MS = 10_000;

/** The match that this tab was cut off from; with its `seq`, if a move was on its way. @returns {{id?: string, seq?: number}} */
const cutOffFrom = () => load("cutOff", "session") ?? {};

/** @param {Store} store @param {Matches} matches */
export function offerMatchHere(store, matches) {
  const { state } = store;
  const offer = byId("play-here");
  let cutOff = false;
  store.onUpdate(async () => {
    if (state.cutOff === cutOff) return;
    ({ cutOff } = state);
    offer.hidden = !(cutOff && (await canPlay()));
    store.update();
  });
  offer.onclick = async () => {
    if (!state.cutOff) return;
    const id = matchInAddress();
    const shown = matches.session?.view;
    const unsent = state.busy && shown?.id === id && state.view?.id === id;
    save("cutOff", { id, seq: unsent ? shown?.seq : undefined }, "session");
    store.update({ cutOff: false });
    const own = goingOn(await journals.list().catch(() => []));
    if (own) return matches.goTo(own.id);
    const against = matches.current?.kind === "computer" ? null : load("lastChoice");
    const choice = against ?? matches.choice;
    const level = choice.level === "friend" ? "intermediate" : choice.level;
    matches.start({ ...choice, level, onDevice: true });
  };
}

/**
 * Follows whether the server is there, for as long as a device's match is on show.
 * @param {Store} store @param {Matches} matches @returns {() => Note | null} what to say of it
 */
export function watchServer(store, matches) {
  const { state } = store;
  /** The match on show, and its `seq` when it was opened. @type {{id?: string, seq?: number}} */
  let opened = {};
  /** @type {boolean | undefined} */
  let online;

  /** @param {typeof opened} mine */
  async function look(mine) {
    for (; mine === opened; await backOff(LOOK_AGAIN_MS)) {
      const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
      const there = await askServer("GET", "/api/table", undefined, signal).then(
        () => true,
        (error) => error instanceof ApiError && !error.away,
      );
      if (mine !== opened) return;
      online = there;
      store.update();
      if (there && !waiting()) return;
    }
  }

  // The data may have been deleted in another tab.
  const waiting = () => (usesDevice() ? (cutOffFrom().id ?? onServer().id) : undefined);

  /** @param {string} id */
  async function goBack(id) {
    const { seq } = cutOffFrom();
    await matches.goTo(id);
    if (state.view?.id === id && state.view.seq === seq)
      store.tell(_("Your last move did not reach the server. Make it again."));
  }

  store.onUpdate(({ view, cutOff, busy }) => {
    if (view && !view.offline && !cutOff && !busy && cutOffFrom().id)
      save("cutOff", null, "session");
    const id = view?.offline ? view.id : undefined;
    if (id === opened.id) return;
    [opened, online] = [{ id, seq: view?.seq }, undefined];
    if (id) look(opened);
  });

  return () => {
    const [{ view }, other] = [state, waiting()];
    if (!view?.offline || online === undefined) return null;
    if (online && other) {
      const text = _("You are online again, and your other match is waiting.");
      return { text, action: [_("Go there"), () => goBack(other)], key: `back ${view.id}` };
    }
    if (online || view.seq !== opened.seq) return null;
    const text = other
      ? _("With no connection, this match is on your device. Your other match is safe.")
      : _("With no connection, this match is played on your device.");
    return { text, key: `away ${view.id} ${view.seq}` };
  };
}
