/** The score that a position was played at, and the target, as a strip above its cards. */

import { el } from "./dom.js";
import { _, inParts } from "./language.js";
import { score } from "./scores.js";
import { sideOf } from "./seats.js";

/** @param {string | number} value */
const figure = (value) => el("b", {}, value);

/** @param {string} label @param {string | number} value */
const entry = (label, value) => el("span", {}, label, " ", figure(value));

/** @param {string} name @param {...(string | HTMLElement)} rest */
const contender = (name, ...rest) =>
  el("span", { class: "contender" }, el("span", {}, name), ...rest);

/**
 * @param {string} caption
 * @param {[string, string]} names the player's, and the opponent's
 * @param {{you: number, computer?: number, friend?: number}[]} games three in Hollywood
 * @param {number} target
 */
export function scoreboard(caption, [you, they], games, target) {
  const goal = el("span", {}, ...inParts(_("Target {points}"), { points: figure(target) }));
  const row = (/** @type {HTMLElement[]} */ ...parts) =>
    el("p", {}, ...parts.flatMap((part) => [part, " "]));
  const title = el("span", {}, caption);
  const rows =
    games.length === 1
      ? [row(title, entry(you, games[0].you), contender(they, " ", figure(sideOf(games[0]))), goal)]
      : [
          row(title, contender(`${you}–${they}`), goal),
          row(
            ...games.map((game, at) => entry(_("Game {number}", { number: at + 1 }), score(game))),
          ),
        ];
  return el("div", { class: "score-strip" }, ...rows);
}
