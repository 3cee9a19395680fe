/** Cards laid out for an example. */

import { cardBack, cardElement } from "./cards.js";
import { el } from "./dom.js";

/** @param {string} card */
const face = (card) => (card === "back" ? cardBack() : cardElement(card));

/** Overlapping cards; "back" is one face down. @param {string[]} cards */
export const fan = (cards) => el("span", { class: "fan" }, ...cards.map(face));
