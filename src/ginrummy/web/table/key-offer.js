/** Offering the recovery key: once on joining a friend, and once after a finished match. */

import { request } from "../common/api.js";
import { byId } from "../common/dom.js";
import { needsALook } from "../common/friends.js";
import { keep, remembered, synced } from "../common/remembered.js";
import { discardsMade } from "./options.js";

/** @import { State, Store } from "./state.js" */

/** @param {State} state */
function occasionOf({ view, scored }) {
  if (!view || view.practice) return null;
  if (view.winner) return scored ? "match" : null;
  const justJoined = view.host === "friend" && view.hand_number === 1 && !view.result;
  return justJoined && !discardsMade(view) ? "friend" : null;
}

/** @returns {string[]} */
const offeredAt = () => remembered().keyOfferedAt ?? [];

/** @param {Store} store */
export function offerKey(store) {
  const { state } = store;
  /** @type {string | null} */
  let occasion = null;
  const crowded = () => state.awaited !== null && needsALook(state.awaited);

  /** @param {string} now */
  async function offer(now) {
    await synced();
    if (offeredAt().includes(now)) return;
    const key = await request("GET", "/api/visitor/key").catch(() => null);
    if (!key || key.made_at || occasion !== now || offeredAt().includes(now)) return;
    keep({ keyOfferedAt: [...offeredAt(), now] });
    store.update({ keyOffered: true });
  }

  store.onUpdate(() => {
    const now = crowded() && !state.keyOffered ? null : occasionOf(state);
    if (now === occasion) return;
    occasion = now;
    if (state.keyOffered) store.update({ keyOffered: false });
    if (now) offer(now);
  });
  byId("key-decline").addEventListener("click", () => {
    keep({ keyOfferedAt: ["friend", "match"] });
    store.update({ keyOffered: false });
  });
}
