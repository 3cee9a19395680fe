/** The rating: the number, what it means, and its chart. */

import { note } from "../common/controls.js";
import { el, svg } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { dot, line, plot, polygon, up } from "../common/plot.js";
import { meaning, stillNeeded } from "../common/rating.js";
import { levelName } from "../common/seats.js";
import { when } from "../common/words.js";
import { dayLabels, row, table } from "./figures.js";

/** @import { Progress } from "../common/api-types.js" */

const ROUND = 100; // rating points, to which the axis is widened
const BAND_SHOWN = 250; // below the line: a first rating's band would flatten the rest

/** The levels as lines across the chart. Neighbours lie close, so they are named at opposite ends. @param {[string, number][]} heights */
function levelLines(heights) {
  const lines = heights.map(([, y]) =>
    svg("line", { class: "level", x1: 0, x2: "100%", y1: up(y), y2: up(y) }),
  );
  const labels = heights.map(([name, y], at) => {
    const end = at % 2 ? { x: "100%", dx: -8, "text-anchor": "end" } : { x: 4 };
    return svg("text", { class: "level", y: up(y), dy: -4, ...end }, levelName(name));
  });
  return [...lines, ...labels];
}

/** @param {Progress} progress */
function chart({ ratings, levels }) {
  const top = levels.expert;
  const lowest = Math.min(
    levels.intermediate,
    ...ratings.map(({ value, low }) => Math.max(low, value - BAND_SHOWN)),
  );
  const bottom = ROUND * Math.floor(lowest / ROUND);
  /** @param {number} value */
  const height = (value) => Math.max(0, (value - bottom) / (top - bottom));
  /** @param {"value" | "low" | "high"} key */
  const points = (key) =>
    ratings.map((rating, at) => ({ x: at / (ratings.length - 1), y: height(rating[key]) }));
  const inSight = Object.entries(levels).filter(([, value]) => value >= bottom);
  return plot(
    _("Your rating after each match, beside the four levels. The same figures follow as a table."),
    [`${bottom}`, `${top}`],
    [
      polygon("band", [...points("high"), ...points("low").reverse()]),
      line("curve", points("value")),
      ...levelLines(inSight.map(([name, value]) => [name, height(value)])),
      dot("now", points("value")[ratings.length - 1]),
      ...dayLabels(ratings.map(({ at }) => at)),
    ],
  );
}

/** @param {Progress} progress */
function details({ ratings, levels }) {
  const rows = ratings.map(({ at, value, low, high }) => row(when(at), value, `${low}–${high}`));
  const how = _(
    "Each move is set beside the best one for what you could see, so luck and results play no part. Recent hands count most. Help earns nothing: a move that you take back still counts, and a hinted move counts as your usual play, or as worse if you ask often. Practice does not count, and a hand that you leave can only count against you. The levels stand at Beginner {beginner}, Intermediate {intermediate}, Advanced {advanced}, Expert {expert}.",
    levels,
  );
  const band = _("The chart’s shaded band is the likely range.");
  return el(
    "details",
    {},
    el("summary", {}, _("How you are rated")),
    note(how, rows.length > 1 && ` ${band}`),
    rows.length > 1 && table([_("When"), _("Rating"), _("Likely range")], rows.reverse()),
  );
}

/** @param {Progress} progress */
export function ratingContent(progress) {
  const { rating, ratings, levels, pending, decisions_needed: needed } = progress;
  const title = el("h2", {}, _("Your rating"));
  // A rating from some of the hands would only jump about.
  if (pending)
    return [title, note(ngettext("Rating {count} hand…", "Rating {count} hands…", pending))];
  if (!rating) return [title, el("p", {}, stillNeeded(needed)), details(progress)];
  const { value, low, high } = rating;
  const range = el("span", { class: "note" }, " ", _("likely {low} to {high}", { low, high }));
  return [
    title,
    el("p", { class: "rating" }, el("b", {}, value), range),
    el("p", {}, meaning(rating, levels)),
    ...(ratings.length > 1 ? [chart(progress)] : []),
    details(progress),
  ];
}
