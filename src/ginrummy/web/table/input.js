/** The table's taps and keys, and keeping the focus where the next move is. */

import { byId } from "../common/dom.js";
import { ignoreDoubleTaps, ignoreSpareEnters, swallow } from "../common/double-taps.js";
import { stopGuide } from "../common/guided.js";
import { declared, isOver, phaseOf, showingResult } from "./options.js";

/** @import { Board } from "../board/board.js" */
/** @import { Actions } from "./actions.js" */
/** @import { State } from "./state.js" */

const dialogIsOpen = () => document.querySelector("dialog[open]") !== null;

/** @param {Element} node */
const isShown = (node) =>
  node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";

/** Enter and Space arrive here too, as clicks. @param {State} state @param {Actions} actions */
export function listenForTaps(state, actions) {
  ignoreDoubleTaps();
  /** A press while a result is being shown finishes the showing, and does nothing else. */
  const finishResult = (/** @type {Event} */ click) => {
    if (!showingResult(state) || dialogIsOpen()) return;
    swallow(click);
    actions.hurry();
  };
  addEventListener("click", finishResult, { capture: true });

  // The path is the one at the time of the click: a card that it discarded has left the page.
  byId("table").addEventListener("click", (click) => {
    const onControl = click
      .composedPath()
      .some((node) => node instanceof Element && node.matches("button, a, .table-note"));
    if (!onControl) actions.pressFelt();
  });

  const controls = {
    pass: () => actions.play("pass"),
    knock: () => actions.knock(),
    "big-gin": () => actions.bigGin(),
    "plain-gin": () => actions.plainGin(),
    hint: () => actions.toggleHint(),
    undo: () => actions.takeBack(),
    back: () => actions.backOut(),
    "other-melds": () => actions.nextArrangement(),
    "discard-anyway": () => actions.discardAnyway(),
    "sort-melds": () => actions.sortBy("melds"),
    "sort-rank": () => actions.sortBy("rank"),
    "sort-suit": () => actions.sortBy("suit"),
    next: () => actions.carryOn(),
    "summary-again": () => actions.carryOn(),
    "decline-rematch": () => actions.callOffRematch("decline"),
    "withdraw-rematch": () => actions.callOffRematch("withdraw"),
    "new-match": () => actions.newMatch(),
    "guide-decline": stopGuide,
    "guide-stop": stopGuide,
  };
  for (const [id, action] of Object.entries(controls)) byId(id).addEventListener("click", action);
}

/** @param {State} state @param {Actions} actions @param {Board} board */
export function listenForKeys(state, actions, board) {
  ignoreSpareEnters();
  const { hand, stock, pile } = board.parts;
  /** @type {Record<string, () => void>} */
  const duringPlay = {
    d: () => actions.play("stock"),
    t: () => actions.pressPile(),
    p: () => actions.play("pass"),
    k: () => actions.knock(),
    b: () => actions.bigGin(),
    h: () => actions.toggleHint(),
    u: () => actions.takeBack(),
    escape: () => actions.escape(),
  };
  /** The board has the arrow keys once the focus is on it; these bring it there. */
  const ontoBoard = {
    arrowup: () => stock.focus(),
    arrowleft: () => stock.focus(),
    arrowright: () => pile.focus(),
    arrowdown: () => board.hand.focus(),
  };
  /** @type {Record<string, () => void>} */
  const afterAHand = { n: () => actions.carryOn() };

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || dialogIsOpen()) return;
    if (state.invitation) return;
    if (showingResult(state) && !event.repeat) return actions.hurry();
    const onBoard = [hand, stock, pile].some((part) => part.contains(document.activeElement));
    const keys = isOver(state.view) ? afterAHand : { ...duringPlay, ...(!onBoard && ontoBoard) };
    const shortcut = /** @type {Record<string, () => void>} */ (keys)[event.key.toLowerCase()];
    // A move made from the top bar leaves it, so that the focus is led on to the next move.
    const { target } = event;
    const inTopBar = target instanceof HTMLElement && target.closest(".top") !== null;
    if (inTopBar && shortcut !== undefined && event.key !== "Escape") target.blur();
    // A key that is held down must not play a card, then draw, then play another.
    if (event.repeat && (shortcut !== undefined || event.key === "Enter")) event.preventDefault();
    else shortcut?.();
  });
}

let byKeyboard = false;
let settledAt = "";
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => (byKeyboard = type === "keydown"), { capture: true });
}

/** @param {State} state @param {Board} board */
function nextControl(state, { hand, parts }) {
  const { view, laidOff, mayGoOn, lifted } = state;
  if (laidOff !== null) return byId(mayGoOn ? "next" : "headline");
  if (declared(state)) return byId("knock");
  if (view?.phase === "offer") return parts.pile;
  return (view?.phase === "discard" && hand.slot(lifted ?? view.drawn)) || parts.stock;
}

/**
 * After a redraw: rescue the focus if its element has gone, and lead it on for a keyboard player.
 * @param {State} state @param {Board} board @param {Element | null} before what had the focus
 */
export function keepFocus(state, board, before) {
  const { view, busy } = state;
  if (!view || !before) return;
  // What a friend does moves the focus only when it gives the player something new to do.
  const step = isOver(view) || !view.legal.length ? phaseOf(state) : view.seq;
  const position = busy ? settledAt : `${view.id} ${step} ${Boolean(declared(state))}`;
  const moved = position !== settledAt;
  settledAt = position;
  if (dialogIsOpen()) return;
  // Undo keeps the focus, so that it can be pressed again.
  const onTable = byId("table").contains(before) && before.id !== "undo";
  const leadOn = moved && byKeyboard && (onTable || before === document.body);
  if (leadOn || !isShown(before)) nextControl(state, board).focus();
}
