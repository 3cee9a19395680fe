/** The game page: puts the table together, and opens the match that the address names. */

import { Board } from "../board/board.js";
import { byId, onResize } from "../common/dom.js";
import { matchInAddress } from "../common/place.js";
import { onRemembered } from "../common/remembered.js";
import { usesDevice } from "../common/site.js";
import { Actions } from "./actions.js";
import { choiceIn } from "./address.js";
import { askBeforeLeaving, NOT_LOADED } from "./dialogs.js";
import { keepFocus, listenForKeys, listenForTaps } from "./input.js";
import { Matches } from "./matches.js";
import { phaseOf } from "./options.js";
import { Playback } from "./playback.js";
import { Store } from "./state.js";
import { drawPlay } from "./views/play.js";
import { drawShowdown } from "./views/showdown.js";
import { drawSidebar } from "./views/sidebar.js";
import { drawTalk, fitText } from "./views/talk.js";

const store = new Store();
/** @type {Board} */
const board = new Board(
  { hand: byId("hand"), opponent: byId("opponent"), stock: byId("stock"), pile: byId("pile") },
  {
    pressCard: (card) => actions.pressCard(card),
    pressPile: (pile) => (pile === "stock" ? actions.play("stock") : actions.pressPile()),
    draw: (pile) => actions.play(pile === "stock" ? "stock" : "take"),
    discard: (card) => actions.discard(card),
    reorder: (order, card) => actions.reorder(order, card),
  },
);
const playback = new Playback(store, board);
const matches = new Matches(store, playback);
const actions = new Actions(store, playback, matches);
/** It may name a level or pass rules on, and gives way to the match's id. */
const query = new URLSearchParams(location.search);

/** The first move needs no menu, and no word of friends or keys, so they come after the deal. */
async function fetchTheRest() {
  const scripts = await Promise.all([
    import("./menus.js"),
    import("./awaited.js"),
    import("./key-offer.js"),
  ]).catch(() => null);
  if (!scripts) {
    rest = undefined;
    return;
  }
  const [{ makeMenus }, { listenForFriends }, { offerKey }] = scripts;
  listenForFriends(store, matches);
  offerKey(store);
  store.update(store.state.notice === NOT_LOADED ? { notice: "" } : {});
  const all = makeMenus(store, matches, query);
  opened.then(() => matches.current && all.draft());
  return all;
}
/** @type {ReturnType<typeof fetchTheRest> | undefined} */
let rest;
const menus = () => (rest ??= fetchTheRest());

store.onUpdate((state) => {
  const focused = document.activeElement;
  byId("table").dataset.phase = state.checking ? "busy" : phaseOf(state);
  document.body.classList.toggle("inviting", state.invitation !== null);
  drawTalk(state);
  drawSidebar(state);
  if (state.view) {
    drawPlay(board, state, state.view);
    drawShowdown(state, state.view);
  }
  fitText();
  keepFocus(state, board, focused);
  if (!state.busy) menus();
});

onRemembered(() => store.update());
onResize(byId("table"), fitText);
listenForTaps(store.state, actions);
listenForKeys(store.state, actions, board);
for (const button of document.querySelectorAll("button")) {
  const { opens } = button.dataset;
  if (!opens) continue;
  button.onclick = () => menus().then((all) => (all ? all[opens]() : store.tell(NOT_LOADED)));
}
// Whatever could not be fetched is asked for again in the redraw.
addEventListener("online", () => store.update());
const opened = openTable();
document.body.classList.remove("loading");

async function openTable() {
  const device = usesDevice() && (await import("./device/table.js").catch(() => null));
  if (device) device.useDevice(store, matches);
  const choice = await choiceIn(query);
  if (!choice) return matches.open(matchInAddress());
  // Its rules are not for the editor as well.
  for (const key of [...query.keys()]) query.delete(key);
  return matches.openLink(choice, (left) => askBeforeLeaving(matches, choice, left));
}
