/** Wins, the best hand and the levels beaten. For the progress page and the summary. */

import { el } from "./dom.js";
import { _, ngettext } from "./language.js";
import { portrait } from "./portraits.js";
import { handInChips } from "./rating.js";
import { levelName, opponentName } from "./seats.js";
import { ending } from "./words.js";

/** @import { BestHand, LevelWins } from "./api-types.js" */

/** Such as "2 of 2, one with help". @param {Omit<LevelWins, "level">} wins */
export function record({ won, won_with_help: helped, lost }) {
  const values = { won, finished: won + lost };
  // Translators: matches won, of those finished.
  if (!helped) return _("{won}\u00a0of\u00a0{finished}", values);
  if (won === 1) return _("{won}\u00a0of\u00a0{finished}, with help", values);
  // Translators: the count is of the wins in which a hint was taken, or a move taken back.
  return ngettext(
    "{won}\u00a0of\u00a0{finished}, one with help",
    "{won}\u00a0of\u00a0{finished}, {count} with help",
    helped,
    values,
  );
}

/** @param {LevelWins[]} wins */
export const againstComputer = (wins) => wins.filter(({ level }) => level !== "friend");

/** @param {LevelWins[]} wins */
export const levelsBeaten = (wins) => againstComputer(wins).filter(({ won }) => won).length;

/**
 * The computer's four characters, with a tick on each that has been beaten.
 * @param {string} title @param {LevelWins[]} wins
 * @param {(wins: LevelWins) => string | false} [more] to say of each
 */
export function ladder(title, wins, more) {
  const items = againstComputer(wins).map((each) => {
    const state = each.won ? _("Beaten") : _("Not beaten yet");
    const said = more?.(each);
    return el(
      "li",
      { class: each.won > 0 && "beaten" },
      el("span", { class: "medal", role: "img", "aria-label": state }, portrait(each.level)),
      el(
        "p",
        {},
        el("b", {}, opponentName(each.level)),
        " ",
        el("span", {}, levelName(each.level)),
        said && " ",
        said && el("small", {}, said),
      ),
    );
  });
  const list = el("ol", { class: "ladder" }, ...items);
  return el("div", { class: "levels-beaten" }, el("h3", {}, title), list);
}

/** @param {string} title @param {BestHand} best */
export function bestHandFigure(title, best) {
  const href = `/review?match=${encodeURIComponent(best.match)}&hand=${best.hand}`;
  return el(
    "div",
    { class: "best-hand" },
    el("h3", {}, title),
    el("a", { href }, ending({ ...best, winner: "you" })),
    handInChips(best.cards),
  );
}
