/** The game page: puts the table together, and opens the match that the address names. */

import { Board } from "../board/board.js";
import { byId, onResize } from "../common/dom.js";
import { matchInAddress } from "../common/place.js";
import { onRemembered } from "../common/remembered.js";
import { Actions } from "./actions.js";
import { listenForFriends } from "./awaited.js";
import { Guide } from "./guide.js";
import { Focus, listenForKeys } from "./input/keyboard.js";
import { listenForTaps } from "./input/taps.js";
import { offerKey } from "./key-offer.js";
import { Matches } from "./matches.js";
import { listenToMenus } from "./menus.js";
import { phaseOf } from "./options.js";
import { Playback } from "./playback.js";
import { positionAt } from "./position.js";
import { RulesMenu, rulesOnOffer } from "./rules-menu.js";
import { Store } from "./state.js";
import { drawCards } from "./views/cards.js";
import { drawControls } from "./views/controls.js";
import { Showdown } from "./views/showdown.js";
import { drawAids, drawChoices, drawScores, showChosenAids } from "./views/sidebar.js";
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
const showdown = new Showdown();
const focus = new Focus(board);
const playback = new Playback(store, board);
const matches = new Matches(store, playback);
const guide = new Guide(store);
const actions = new Actions({ store, playback, matches, guide });
const rulesMenu = new RulesMenu(store, matches);

store.onUpdate((state) => {
  const focused = document.activeElement;
  const { view, invitation, shown } = state;
  const match = view ?? invitation;
  byId("table").dataset.phase = phaseOf(state);
  document.body.classList.toggle("inviting", invitation !== null);
  showChosenAids();
  drawTalk(state);
  if (match) drawChoices(match);
  if (view) {
    const position = positionAt(view, shown);
    drawScores(state, view);
    drawAids(state, view, position);
    drawCards(board, state, view, position);
    drawControls(state, view);
    showdown.draw(state, view);
  }
  fitText();
  focus.keep(state, focused);
});

onRemembered(() => store.update());
onResize(byId("table"), fitText);
listenForTaps(store.state, actions, guide);
listenForKeys(store.state, actions, board);
listenToMenus(store.state, matches, guide);
listenForFriends(store);
offerKey(store);
const draft = rulesOnOffer();
matches.open(matchInAddress()).then(() => draft && matches.current && rulesMenu.resume(draft));
document.body.classList.remove("loading");
