/** Keys, and keeping the focus where the next move is. */

import { byId } from "../../common/dom.js";
import { backOut, carryOn, choosePile, knock, moveCard, play, toggleHint } from "../actions.js";
import { declared } from "../options.js";
import { state } from "../state.js";

/** @type {Record<string, () => void>} */
const DURING_PLAY = {
  d: () => play("stock"),
  t: choosePile,
  p: () => play("pass"),
  k: knock,
  h: toggleHint,
  escape: backOut,
};
/** @type {Record<string, () => void>} */
const AFTER_A_HAND = { n: carryOn };

let byKeyboard = false;

const handButtons = () => [...byId("hand").querySelectorAll("button")];

/** @param {KeyboardEvent} event */
function moveFocus({ key, shiftKey, target }) {
  const cards = handButtons();
  const at = cards.indexOf(/** @type {HTMLButtonElement} */ (target));
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const card = cards[at]?.dataset.card;
  if (key === "ArrowUp") byId("stock").focus();
  else if (key === "ArrowDown") cards.find((button) => button.tabIndex === 0)?.focus();
  else if (key === "Home" || key === "End") cards.at(key === "Home" ? 0 : -1)?.focus();
  else if (!step) return false;
  else if (!card) byId(step < 0 ? "stock" : "pile").focus();
  else if (shiftKey) moveCard(card, at + step);
  else cards.at((at + step) % cards.length)?.focus();
  return true;
}

/** @param {KeyboardEvent} event */
function press(event) {
  byKeyboard = true;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  const playing = state.laidOff === null;
  const shortcut = (playing ? DURING_PLAY : AFTER_A_HAND)[event.key.toLowerCase()];
  // A key that is held down must not play a card, then draw, then play another.
  if (event.repeat && (shortcut !== undefined || event.key === "Enter")) event.preventDefault();
  else if (shortcut) shortcut();
  else if (playing && moveFocus(event)) event.preventDefault();
}

function nextControl() {
  const { view, laidOff, lifted } = state;
  if (laidOff !== null) return byId("next");
  if (declared()) return byId("knock");
  if (view?.phase === "offer") return byId("pile");
  const card = view?.phase === "discard" && (lifted ?? view.drawn);
  return handButtons().find((button) => button.dataset.card === card) ?? byId("stock");
}

let settledAt = "";

/**
 * After a redraw: rescue the focus if its element has gone, and lead it on for a keyboard player.
 * @param {Element | null} before what had the focus before the redraw
 */
export function keepFocus(before) {
  const { view, busy } = state;
  if (!view || !before) return;
  const position = busy ? settledAt : `${view.id} ${view.seq} ${Boolean(declared())}`;
  const moved = position !== settledAt;
  settledAt = position;
  if (document.querySelector("dialog[open]")) return;
  const inPlay = before === document.body || byId("play").contains(before);
  const gone = !before.checkVisibility({ visibilityProperty: true });
  if (gone || (moved && byKeyboard && inPlay)) nextControl().focus();
}

export function listenForKeys() {
  addEventListener("keydown", press);
  addEventListener("pointerdown", () => {
    byKeyboard = false;
  });
  byId("hand").addEventListener("focusin", ({ target }) => {
    for (const button of handButtons()) button.tabIndex = button === target ? 0 : -1;
  });
}
