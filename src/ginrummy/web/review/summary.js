/** The summary of a match that is over. The table and the review fetch it when they need it. */

import { ApiError, persist, request } from "../common/api.js";
import { button } from "../common/controls.js";
import { el, redraw, setText } from "../common/dom.js";
import { _, inParts, ngettext } from "../common/language.js";
import { meaning, mistakeFigure, stillNeeded } from "../common/rating.js";
import { gamesWon, score } from "../common/scores.js";
import { friendName, levelName, seatName } from "../common/seats.js";
import { helps, signed } from "../common/words.js";
import { fullStop } from "./story.js";

/** @import { MatchSummary } from "../common/api-types.js" */
/** @typedef {{playLevel?: (level: string) => void}} Options */

/** @param {MatchSummary} summary */
function outcome(summary) {
  const { winner, scores, resigned } = summary;
  const values = { score: score(scores) };
  const games = !resigned && gamesWon(summary);
  if (games && winner === "you") return _("You won {won}–{lost} in games", games);
  if (games) return _("You lost {won}–{lost} in games", games);
  if (!resigned)
    return winner === "you" ? _("You won {score}", values) : _("You lost {score}", values);
  if (resigned === "you") return _("You resigned at {score}", values);
  return _("{name} resigned at {score}", { ...values, name: seatName(summary, resigned) });
}

/** @param {MatchSummary} summary */
function result(summary) {
  const name = summary.level ? levelName(summary.level) : friendName(summary);
  const against = name ? _("Against {name}", { name }) : _("Against your friend");
  const hands = ngettext("{count} hand", "{count} hands", summary.hands);
  const about = el("small", {}, [against, hands, ...helps(summary)].join(" · "));
  return el("p", { class: "summary-result" }, el("b", {}, outcome(summary)), about);
}

/** @param {MatchSummary} summary */
function figures({ luck, mistakes, rating, rating_before: before }) {
  const change = rating && before !== null && signed(rating.value - before);
  /** @param {string} name @param {string | number} value @param {string | false | null} small */
  const figure = (name, value, small) =>
    el("div", {}, el("dt", {}, name), el("dd", {}, value, " ", el("small", {}, small)));
  /** @param {string} name @param {number} points */
  const inPoints = (name, points) =>
    figure(name, signed(points), ngettext("point", "points", Math.round(Math.abs(points))));
  const name = change ? _("Rating") : _("First rating");
  const rated = rating && figure(name, rating.value, change === "0" ? "±0" : change);
  return el("dl", {}, inPoints(_("Luck"), luck), inPoints(_("Mistakes"), -mistakes), rated);
}

/** @param {MatchSummary} summary */
function ratingLine({ rating, rating_before: before, levels, decisions_needed: needed, winner }) {
  const words = rating ? meaning(rating, levels) : needed && stillNeeded(needed);
  const change = rating && before !== null ? rating.value - before : 0;
  const contrary = winner === "you" ? change < 0 : change > 0;
  const link = el("a", { href: "/progress" }, _("Your progress"));
  return words && el("p", {}, contrary && _("Moves count, not results."), " ", words, " ", link);
}

/** @param {MatchSummary} summary */
function decision({ decision: mistake }) {
  if (!mistake) return el("p", {}, _("None of your moves was a clear mistake."));
  const title = el("b", {}, _("Most worth seeing"));
  const heading = inParts(_("{title}, in hand {number}", { number: mistake.hand }), { title });
  return el("div", {}, el("p", {}, ...heading), mistakeFigure(mistake));
}

/** @param {MatchSummary} summary @param {Options} options */
function suggestion({ suggested_level: suggested, level, levels }, { playLevel }) {
  if (!suggested || !level) return null;
  const [from, to] = [level, suggested].map((name) => ({ level: levelName(name) }));
  const why =
    levels[suggested] > levels[level]
      ? _("You have outgrown {level}.", from)
      : _("{level} is a long way ahead of you for now.", from);
  const words = el("span", {}, why, " ", !playLevel && _("{level} would be a closer match.", to));
  const play = playLevel && button(_("Play {level}", to), () => playLevel(suggested));
  return el("p", { class: "summary-level" }, words, play);
}

/** While earlier hands are being rated, it leaves the rating out. @param {MatchSummary} whole @param {Options} options */
function parts(whole, options) {
  const summary = whole.pending ? { ...whole, rating: null } : whole;
  return [
    result(summary),
    summary.hands > 0 && figures(summary),
    summary.hands > 0 && !summary.resigned && el("p", {}, fullStop(summary.headline)),
    summary.hands > 0 && decision(summary),
    !summary.pending && ratingLine(summary),
    !summary.pending && suggestion(summary, options),
  ].filter((part) => part instanceof Node);
}

/**
 * An element that fills itself.
 * @param {string} match its id
 * @param {Options} [options] without `playLevel`, a suggested level has no button
 */
export function matchSummary(match, options = {}) {
  const status = el("p", { role: "status" }, _("Summing up…"));
  const node = el("div", { class: "match-summary" }, status);

  async function fill() {
    try {
      for (let pending = 1; pending; ) {
        /** @type {MatchSummary} */
        const summary = await persist(
          () => request("GET", `/api/matches/${encodeURIComponent(match)}/summary`),
          (error) => error && setText(status, `${error.message} ${_("Trying again…")}`),
        );
        ({ pending } = summary);
        redraw(node, !pending, () => [...parts(summary, options), ...(pending ? [status] : [])]);
        setText(
          status,
          ngettext("Rating {count} earlier hand…", "Rating {count} earlier hands…", pending),
        );
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      status.replaceChildren(_("There is no summary for now."), " ", error.message);
      node.append(button(_("Try again"), () => node.replaceWith(matchSummary(match, options))));
    }
  }

  fill();
  return node;
}
