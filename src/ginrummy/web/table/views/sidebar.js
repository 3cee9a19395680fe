/** The choices in the top bar, the scoreboard and the memory aids. */

import { drawRow } from "../../board/board.js";
import { cardElement, cardLabel, cardName, RANKS, SUITS } from "../../common/cards.js";
import { byId, el, redraw, setText } from "../../common/dom.js";
import { _, listed } from "../../common/language.js";
import { portrait } from "../../common/portraits.js";
import { levelName, opponentOf, seatName } from "../../common/seats.js";
import { settings } from "../../common/settings.js";
import { shortRulesName } from "../../common/terms.js";
import { gamesWon } from "../endings.js";
import { levelOf, sides } from "../options.js";
import { say, showIf, write } from "../output.js";
import { positionAt } from "../position.js";
import { doubled } from "../words.js";

/** @import { State, View } from "../state.js" */

/** @param {State} state @param {View} view */
function drawScores(state, view) {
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
  const won = sides(view).map(([, who]) => gamesWon(state.games, who));
  write({
    limit: view.knock_limit || _("Gin only"),
    target: view.target,
    // Translators: the first of three games that this hand counts in, and the games won, as "1–0".
    games: _("Game {game} · games {won}", { game: view.game + 1, won: won.join("–") }),
    doubled: doubled(view),
  });
  showIf({ "limit-label": view.knock_limit, games: view.games.length > 1 });
  byId("games").classList.toggle("own-line", view.house.spades_double);
}

/** @param {string[]} pile @param {string} suit */
function suitLine(pile, suit) {
  const cards = [...RANKS].map((rank) => rank + suit);
  const label = listed(cards.filter((card) => pile.includes(card)).map(cardName), "unit");
  return el(
    "p",
    label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" },
    el("b", { class: `chip suit-${suit}` }, cardLabel(`A${suit}`).slice(1)),
    ...cards.map((card) => el("span", {}, pile.includes(card) && cardLabel(card).slice(0, -1))),
  );
}

/** @param {State} state */
export function drawSidebar(state) {
  const { view } = state;
  const { club, discards, deadOuts } = settings;
  const match = view ?? state.invitation;
  showIf({ "pickups-aid": !club, "discards-aid": discards, "dead-aid": deadOuts });
  if (!match) return;
  write({ "rules-name": shortRulesName(match.rules), "level-name": levelName(levelOf(match)) });
  if (!view) return;
  const { pile, pickups } = positionAt(view, state.shown);
  drawScores(state, view);
  drawRow(byId("pickups"), club ? [] : pickups, cardElement);
  showIf({ "no-pickups": !pickups.length });
  redraw(byId("discards"), pile, () => [...SUITS].map((suit) => suitLine(pile, suit)));
  if (!state.busy) say("dead-outs", view.dead_outs.map(cardLabel).join(" ") || _("None"));
}
