/** The table's keys, and keeping the focus where the next move is. */

import { byId } from "../../common/dom.js";
import { ignoreSpareEnters } from "../../common/double-taps.js";
import { declared, isOver, phaseOf, showingResult } from "../options.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Actions } from "../actions.js" */
/** @import { State } from "../state.js" */

const dialogIsOpen = () => document.querySelector("dialog[open]") !== null;

/** @param {Element} node */
const isShown = (node) =>
  node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";

/** @param {State} state @param {Actions} actions @param {Board} board */
export function listenForKeys(state, actions, board) {
  ignoreSpareEnters();
  const { hand, stock, pile } = board.parts;
  const toHand = () =>
    board.hand
      .slots()
      .find((slot) => slot.tabIndex === 0)
      ?.focus();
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
    arrowdown: toHand,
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

export class Focus {
  #board;
  #byKeyboard = false;
  #settledAt = "";

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    for (const type of ["keydown", "pointerdown"]) {
      const note = () => {
        this.#byKeyboard = type === "keydown";
      };
      addEventListener(type, note, { capture: true });
    }
  }

  /**
   * After a redraw: rescue the focus if its element has gone, and lead it on for a keyboard player.
   * @param {State} state
   * @param {Element | null} before what had the focus before the redraw
   */
  keep(state, before) {
    const { view, busy } = state;
    if (!view || !before) return;
    // What a friend does moves the focus only when it gives the player something new to do.
    const step = isOver(view) || !view.legal.length ? phaseOf(state) : view.seq;
    const position = busy ? this.#settledAt : `${view.id} ${step} ${Boolean(declared(state))}`;
    const moved = position !== this.#settledAt;
    this.#settledAt = position;
    if (dialogIsOpen()) return;
    // Undo keeps the focus, so that it can be pressed again.
    const onTable = byId("table").contains(before) && before.id !== "undo";
    const leadOn = moved && this.#byKeyboard && (onTable || before === document.body);
    if (leadOn || !isShown(before)) this.#nextControl(state).focus();
  }

  /** @param {State} state */
  #nextControl(state) {
    const { view, laidOff, mayGoOn, lifted } = state;
    const { hand, parts } = this.#board;
    if (laidOff !== null) return byId(mayGoOn ? "next" : "headline");
    if (declared(state)) return byId("knock");
    if (view?.phase === "offer") return parts.pile;
    return (view?.phase === "discard" && hand.slot(lifted ?? view.drawn)) || parts.stock;
  }
}
