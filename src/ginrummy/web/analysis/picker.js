/** The deck as buttons, for setting up a position without typing. */

import { cardLabel, cardName, RANKS, SUITS } from "../common/cards.js";
import { el, setAttributes, setText } from "../common/dom.js";
import { _ } from "../common/language.js";

/** @typedef {"cards" | "pile" | "pickups"} Place */
/** @typedef {Record<Place, string[]>} Placed */

export const PLACES = /** @type {Place[]} */ (["cards", "pile", "pickups"]);
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
// Translators: where a card has been put.
const NAMES = { cards: _("hand"), pile: _("pile"), pickups: _("theirs") };

/** The place that holds a card, if any. @param {Placed} placed @param {string} card */
export const placeOf = (placed, card) => PLACES.find((place) => placed[place].includes(card));

/** @param {HTMLElement} root @param {(card: string) => void} press */
export function picker(root, press) {
  const buttons = DECK.map((card) => {
    const attributes = { type: "button", class: `suit-${card[1]}`, "data-pick": card };
    const name = el("span", { role: "img", "aria-label": cardName(card) }, cardLabel(card));
    const button = el("button", attributes, name, " ", el("small"));
    button.tabIndex = card === DECK[0] ? 0 : -1;
    button.addEventListener("click", () => press(card));
    return button;
  });
  root.append(...buttons);

  // The deck is one stop for the Tab key. Up and down keep the rank and change the suit.
  root.addEventListener("focusin", ({ target }) => {
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
  });
  root.addEventListener("keydown", (event) => {
    const suit = RANKS.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -suit, ArrowDown: suit }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons.at((at + step) % DECK.length)?.focus();
  });

  /** @param {Placed} placed */
  return function show(placed) {
    for (const [at, card] of DECK.entries()) {
      const place = placeOf(placed, card);
      setText(/** @type {Element} */ (buttons[at].lastElementChild), place ? NAMES[place] : "");
      setAttributes(buttons[at], { "aria-pressed": `${Boolean(place)}` });
    }
  };
}
