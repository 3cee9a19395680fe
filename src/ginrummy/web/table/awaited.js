/** Word of the player's other matches with friends: a note, a count on the menu, and the list. */

import { byId } from "../common/dom.js";
import { needsALook, stateOf, watchFriends } from "../common/friends.js";
import { chime } from "../common/sound.js";
import { load, save } from "../common/storage.js";

/** @import { OpenMatch } from "../common/api-types.js" */
/** @import { Matches } from "./matches.js" */
/** @import { Store } from "./state.js" */

/** @param {OpenMatch[]} matches @param {OpenMatch[]} others @param {string | undefined} shown */
async function drawLists(matches, others, shown) {
  const list = await import("../common/open-matches.js");
  list.markButton(byId("menu"), others);
  list.drawOpenMatches(byId("menu-matches"), others);
  list.drawOpenMatches(byId("open-matches"), matches, shown);
  byId("open-matches-title").hidden = !matches.length;
}

/** @param {Store} store @param {Matches} table */
export function listenForFriends(store, table) {
  const { state } = store;
  const shown = () => (state.view ?? state.invitation)?.id;
  /** The notes that were closed, each until its match changes. @type {string[]} */
  let dismissed = load("dismissed", "session") ?? [];
  /** @type {string | undefined} */
  let askedFrom;

  /** @param {OpenMatch[]} matches */
  function note(matches) {
    const friends = matches.filter(({ id }) => id !== shown());
    const fresh = friends.filter((m) => !m.invite && !m.asked && !dismissed.includes(stateOf(m)));
    save("dismissed", dismissed, "session");
    store.update({ friends, awaited: fresh.find(needsALook) ?? fresh[0] ?? null });
  }

  const ask = watchFriends((matches, changed) => {
    dismissed = dismissed.filter((old) => matches.some((match) => stateOf(match) === old));
    note(matches);
    chime(changed.filter(({ id }) => id !== shown()));
    // Without a connection, there is no match to go to either.
    drawLists(matches, state.friends, shown()).catch(() => {});
  });

  /** Tells the other tabs that they need not sound for this match. */
  function noteWatching() {
    const watching = !document.hidden && state.view?.kind === "friend" ? state.view.id : null;
    const watched = load("watched");
    if (watching ? watched !== watching : watched && (!document.hidden || watched === shown())) {
      save("watched", watching);
    }
  }

  store.onUpdate(() => {
    noteWatching();
    if (state.busy || askedFrom === shown()) return;
    askedFrom = shown();
    if (state.friends.length) note(state.friends);
    ask(table.friends);
  });
  document.addEventListener("visibilitychange", noteWatching);
  for (const id of ["menu", "level-menu"]) byId(id).addEventListener("click", () => ask());
  byId("awaited-close").addEventListener("click", () => {
    if (state.awaited) dismissed.push(stateOf(state.awaited));
    note(state.friends);
  });
}
