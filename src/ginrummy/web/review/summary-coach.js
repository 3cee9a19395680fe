/** What the coach adds to a summary: the rating, and then luck and mistakes, folded away. */

import { button, linkButton } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _, inParts, ngettext } from "../common/language.js";
import { isBelow, likeness, mistakeFigure } from "../common/rating.js";
import { levelName, nameAndLevel } from "../common/seats.js";
import { fullStop } from "./story.js";
import { levelLink } from "./summary-result.js";

/** @import { MatchSummary } from "../common/api-types.js" */
/** @import { Options } from "./summary.js" */

/** @param {number} now @param {number | null} before */
function ratingSentence(now, before) {
  if (before === null) return _("Your first rating is {rating}.");
  if (now === before) return _("Your rating stays at {rating}.");
  return now > before
    ? _("Your rating is {rating}, up from {before}.", { before })
    : _("Your rating is {rating}. It was {before}.", { before });
}

/** @param {MatchSummary} summary */
function ratingLine({ rating, rating_before: before, levels, level, winner }) {
  const link = el("a", { href: "/progress" }, _("Your progress"));
  if (!rating)
    return el("p", {}, _("You get a rating after a few more hands without hints."), " ", link);
  const { value } = rating;
  // Whoever has just beaten a level is not told that they play below it.
  const slight = winner === "you" && isBelow(value, levels[level ?? "beginner"]);
  return el(
    "p",
    { class: "summary-rating" },
    ...inParts(ratingSentence(value, before), { rating: el("b", {}, value) }),
    " ",
    _("It follows the moves that you choose, whoever wins."),
    !slight && ` ${likeness(value, levels)}`,
    " ",
    link,
  );
}

/** @param {number} luck in points */
function luckSentence(luck) {
  const points = Math.round(Math.abs(luck));
  if (!points) return _("Luck favoured neither side.");
  return luck > 0
    ? ngettext("Luck gave you about {count} point.", "Luck gave you about {count} points.", points)
    : ngettext("Luck cost you about {count} point.", "Luck cost you about {count} points.", points);
}

/** @param {number} points */
const mistakesSentence = (points) =>
  ngettext(
    "The best moves would have been worth about {count} point more.",
    "The best moves would have been worth about {count} points more.",
    points,
  );

/** @param {MatchSummary} summary */
function decision({ decision: mistake }) {
  if (!mistake) return el("p", {}, _("None of your moves was a clear mistake."));
  const title = el("b", {}, _("Most worth seeing"));
  const heading = inParts(_("{title}, in hand {number}", { number: mistake.hand }), { title });
  return el("div", {}, el("p", {}, ...heading), mistakeFigure(mistake));
}

/** @param {MatchSummary} summary */
function luckAndMistakes(summary) {
  const points = Math.round(summary.mistakes);
  const sentences = [
    !summary.resigned && fullStop(summary.headline),
    luckSentence(summary.luck),
    points > 0 && mistakesSentence(points),
  ];
  return el(
    "details",
    {},
    el("summary", {}, summary.decision ? _("Luck, and a move to learn from") : _("Luck and skill")),
    el("p", {}, sentences.filter(Boolean).join(" ")),
    decision(summary),
  );
}

/** @param {MatchSummary} summary @param {Options} options */
function suggestion(summary, { playLevel }) {
  const { suggested_level: suggested, level, levels } = summary;
  if (!suggested || !level) return null;
  const name = nameAndLevel(suggested);
  const why =
    levels[suggested] > levels[level]
      ? _("You are ready for {name}.", { name })
      : _("{name} would give you a closer match.", { name });
  const label = _("Play {level}", { level: levelName(suggested) });
  const play = playLevel
    ? button(label, () => playLevel(suggested))
    : linkButton(label, levelLink(suggested, summary));
  return el("p", { class: "summary-level" }, el("span", {}, why), play);
}

/** While earlier hands are being rated, it leaves the rating out. @param {MatchSummary} summary @param {Options} options */
export const coachParts = (summary, options) =>
  [
    !summary.pending && ratingLine(summary),
    !summary.pending && suggestion(summary, options),
    luckAndMistakes(summary),
  ].filter((part) => part instanceof Node);
