/** The scoreboard and the memory aids. */

import { drawRow } from "../../board/piles.js";
import { cardElement, cardLabel, cardName, RANKS, SUITS } from "../../common/cards.js";
import { byId, capitalise, el, redraw, setText } from "../../common/dom.js";
import { portrait } from "../../common/portraits.js";
import { opponentOf, seatName } from "../../common/seats.js";
import { settings } from "../../common/settings.js";
import { gamesWon } from "../endings.js";
import { levelOf, sides } from "../options.js";
import { say } from "./talk.js";

/** @import { Position } from "../position.js" */
/** @import { State } from "../state.js" */
/** @import { Invitation, View } from "../types.js" */

/** Of several games: the first that this hand counts in, and the games won. @param {State} state @param {View} view */
function drawGames({ games }, view) {
  const won = sides(view).map(([, who]) => gamesWon(games, who));
  setText(byId("games"), `Game ${view.game + 1} · games ${won.join("–")}`);
  byId("games").hidden = view.games.length === 1;
  byId("games").classList.toggle("own-line", view.house.spades_double);
}

/** @param {View | Invitation} view */
export function drawChoices(view) {
  // One word, to fit the top bar of a phone.
  setText(byId("rules-name"), view.rules === "custom" ? "Own rules" : capitalise(view.rules));
  setText(byId("level-name"), capitalise(levelOf(view)));
}

/** @param {State} state @param {View} view */
export function drawScores(state, view) {
  drawGames(state, view);
  for (const name of document.querySelectorAll(".opponent-name")) {
    setText(name, seatName(view, opponentOf(view)));
  }
  for (const face of document.querySelectorAll(".face")) {
    redraw(face, levelOf(view), () => [portrait(levelOf(view))]);
  }
  for (const [side, who] of sides(view)) {
    const score = state.games[view.game]?.[who] ?? 0;
    setText(byId(`score-${side}`), score);
    byId(`side-${side}`).style.setProperty("--progress", `${Math.min(1, score / view.target)}`);
    byId(`side-${side}`).classList.toggle("dealer", view.dealer === who);
  }
  setText(byId("limit"), view.knock_limit || "Gin only");
  byId("limit-label").hidden = !view.knock_limit;
  setText(byId("target"), view.target);
  setText(byId("doubled"), view.multiplier > 1 ? `spade hand ×${view.multiplier}` : "");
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
  byId("pickups-aid").hidden = settings.club;
  byId("discards-aid").hidden = !settings.discards;
  byId("dead-aid").hidden = !settings.deadOuts;
}

/** @param {State} state @param {View} view @param {Position} position */
export function drawAids({ busy }, view, { pile, pickups }) {
  drawRow(byId("pickups"), settings.club ? [] : pickups, cardElement);
  byId("no-pickups").hidden = pickups.length > 0;
  redraw(byId("discards"), pile, () => [...SUITS].map((suit) => suitLine(pile, suit)));
  if (!busy) say(byId("dead-outs"), view.dead_outs.map(cardLabel).join(" ") || "None");
}
