/** Word of the player's other matches with friends. */

import { backOff, request } from "../common/api.js";
import { byId } from "../common/dom.js";

/** @import { OpenMatches } from "../common/api-types.js" */
/** @import { Store } from "./state.js" */

const EVERY_MS = 8000;

/** Asks once, and again for as long as there are other matches with friends. @param {Store} store */
export function listenForFriends(store) {
  const { state } = store;
  const dismissed = new Set();
  const shown = () => (state.view ?? state.invitation)?.id;
  /** @type {string | undefined} */
  let askedFrom;

  /** @param {string | undefined} from */
  async function ask(from) {
    while (from === shown()) {
      /** @type {OpenMatches | null} */
      const open = await request("GET", "/api/friends").catch(() => null);
      if (!open || from !== shown()) return;
      const others = open.matches.filter(({ id }) => id !== from);
      const fresh = others.filter(({ id, invite }) => !invite && !dismissed.has(id));
      // One in which the friend is to move is mentioned only where no match is under way.
      const idle = !state.view?.started || state.view.winner;
      const awaited = fresh.find(({ turn, news }) => turn || news) ?? (idle ? fresh[0] : null);
      store.update({ awaited: awaited ?? null });
      if (!others.length) return;
      await backOff(EVERY_MS);
    }
  }

  store.onUpdate(() => {
    if (state.busy || askedFrom === shown()) return;
    askedFrom = shown();
    ask(askedFrom);
  });
  byId("awaited-close").addEventListener("click", () => {
    dismissed.add(state.awaited?.id);
    store.update({ awaited: null });
  });
}
