/** What a summary leads with: who won, the best hand, and the levels beaten. */

import { linkButton } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { addressOf } from "../common/place.js";
import { portrait } from "../common/portraits.js";
import { gamesWon, score } from "../common/scores.js";
import { friendName, levelName, nameAndLevel, seatName } from "../common/seats.js";
import { termsInLink } from "../common/terms.js";
import { againstComputer, bestHandFigure, ladder, levelsBeaten, record } from "../common/wins.js";
import { helps } from "../common/words.js";

/** @import { MatchResult } from "../common/api-types.js" */

/** @param {MatchResult} result */
function title(result) {
  const name = result.level ? nameAndLevel(result.level) : friendName(result);
  if (result.winner === "you")
    return name ? _("You beat {name}!", { name }) : _("You beat your friend!");
  return name ? _("{name} won this one", { name }) : _("Your friend won this one");
}

/** @param {MatchResult} result */
function margin(result) {
  const { winner, scores, resigned, hands } = result;
  const values = { score: score(scores) };
  if (resigned) {
    const name = seatName(result, resigned);
    if (!hands) return resigned === "you" ? _("You resigned") : _("{name} resigned", { name });
    if (resigned === "you") return _("You resigned at {score}", values);
    return _("{name} resigned at {score}", { ...values, name });
  }
  const games = gamesWon(result);
  if (winner === "you")
    return games ? _("You won {won}–{lost} in games", games) : _("You won {score}", values);
  return games ? _("It ended {won}–{lost} in games", games) : _("It ended {score}", values);
}

/** As things stand now, however old the match is. @param {MatchResult} result */
function tally({ wins, level, winner }) {
  const own = wins.find((each) => each.level === (level ?? "friend"));
  if (!own?.won) return null;
  if (own.won === 1 && winner === "you") {
    return level
      ? _("Your first win at {level} level!", { level: levelName(level) })
      : _("Your first win against a friend!");
  }
  const values = { record: record(own) };
  return level
    ? _("At this level you have won {record}.", values)
    : _("Against friends you have won {record}.", values);
}

/** @param {MatchResult} result */
function heading(result) {
  const { hands, level, winner } = result;
  const length = hands > 0 && ngettext("{count} hand", "{count} hands", hands);
  const about = [margin(result), length, ...helps(result)].filter(Boolean).join(" · ");
  const wins = tally(result);
  return el(
    "div",
    { class: winner === "you" ? "summary-result victory" : "summary-result" },
    portrait(level ?? "friend"),
    el("h3", {}, title(result)),
    el("p", {}, about),
    wins && el("p", {}, el("b", {}, wins)),
  );
}

/** @param {MatchResult} result */
function levels({ wins, level }) {
  const values = { beaten: levelsBeaten(wins), all: againstComputer(wins).length };
  if (!level || !values.beaten) return null;
  return ladder(_("Levels beaten: {beaten} of {all}", values), wins);
}

/** @param {MatchResult} result */
export const resultParts = (result) =>
  [
    heading(result),
    result.best_hand && bestHandFigure(_("Your best hand"), result.best_hand),
    levels(result),
  ].filter((part) => part instanceof Node);

/** A new match on the same terms. @param {string} level @param {Pick<MatchResult, "rules" | "house">} match */
export function levelLink(level, { rules, house }) {
  const terms = rules === "custom" ? termsInLink(house) : [];
  return `/?${new URLSearchParams([["level", level], ["rules", rules], ...terms])}`;
}

/** A friend must be asked, at the match's own table. @param {string} match @param {MatchResult} result */
export const playAgain = (match, result) =>
  linkButton(
    _("Play again"),
    result.level ? levelLink(result.level, result) : addressOf(match),
    "primary",
  );
