/** The scoreboard and the memory aids. */

import { cardLabel, cardName, RANKS, SUITS } from "../../common/cards.js";
import { byId, capitalise, el, setText } from "../../common/dom.js";
import { settings } from "../../common/settings.js";
import { state } from "../state.js";
import { redraw, say } from "./redraw.js";

/** @import { View } from "../types.js" */

/** @param {View} view */
export function drawScores(view) {
  setText(byId("rules-name"), capitalise(view.rules));
  setText(byId("level-name"), capitalise(view.level));
  for (const who of /** @type {const} */ (["you", "computer"])) {
    const unannounced = !state.scored && view.result?.winner === who ? view.result.points : 0;
    const score = Math.max(0, view.scores[who] - unannounced);
    setText(byId(`score-${who}`), score);
    byId(`side-${who}`).style.setProperty("--progress", `${Math.min(1, score / view.target)}`);
    byId(`side-${who}`).classList.toggle("dealer", view.dealer === who);
  }
  setText(byId("limit"), view.knock_limit || "gin only");
  setText(byId("target"), view.target);
  setText(byId("doubled"), view.multiplier > 1 ? `spade hand ×${view.multiplier}` : "");
  byId("practice").hidden = !view.practice;
}

/** @param {string[]} pile @param {string} suit */
function suitLine(pile, suit) {
  const cards = [...RANKS].map((rank) => rank + suit);
  const label = cards
    .filter((card) => pile.includes(card))
    .map(cardName)
    .join(", ");
  return el(
    "p",
    label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" },
    el("b", { class: `chip suit-${suit}` }, cardLabel(`A${suit}`).slice(1)),
    ...cards.map((card) => el("span", {}, pile.includes(card) && cardLabel(card).slice(0, -1))),
  );
}

export function showChosenAids() {
  byId("discards-aid").hidden = !settings.discards;
  byId("dead-aid").hidden = !settings.deadOuts;
}

/** @param {View} view @param {string[]} pile */
export function drawAids(view, pile) {
  redraw(byId("discards"), pile, () => [...SUITS].map((suit) => suitLine(pile, suit)));
  if (!state.busy) say(byId("dead-outs"), view.dead_outs.map(cardLabel).join(" ") || "None");
}
