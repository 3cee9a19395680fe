/** Cards laid out in captioned groups. */

import { cardBack, cardElement } from "../common/cards.js";
import { el } from "../common/dom.js";

/**
 * @typedef {{melds: string[][], unmelded: string[], deadwood: number}} Arrangement
 * @typedef {(card: string) => HTMLElement} Face
 */

/** @type {Face} */
const plainFace = (card) => (card === "back" ? cardBack() : cardElement(card));

/** Overlapping cards; "back" is one face down. @param {string[]} cards @param {Face} [face] */
export const fan = (cards, face = plainFace) => el("span", { class: "fan" }, ...cards.map(face));

/** @param {string} kind @param {string[]} cards @param {string} caption @param {Face} [face] */
export const group = (kind, cards, caption, face) =>
  el("p", { class: kind }, fan(cards, face), el("span", {}, caption));

/**
 * @param {Arrangement} arrangement
 * @param {{face?: Face, layoffs?: string[]}} [options]
 */
export function laidOut({ melds, unmelded }, { face, layoffs = [] } = {}) {
  return el(
    "div",
    { class: "hand" },
    ...melds.map((meld) => group("meld", meld, meld[0][0] === meld[1][0] ? "Set" : "Run", face)),
    layoffs.length > 0 && group("layoff", layoffs, "Laid off", face),
    unmelded.length > 0 && group("loose", unmelded, "Loose", face),
  );
}
