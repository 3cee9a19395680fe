/** The three costliest leaks, each with its trend, an example, its lesson and a drill. */

import { el } from "../common/dom.js";
import { LEAKS } from "../common/leaks.js";
import { mistakeFigure } from "../common/rating.js";
import { counted } from "../common/words.js";

/** @import { LeakCost, Progress } from "../common/api-types.js" */

const NAMED = 3;
const WORTH_NAMING = 0.1; // points a hand
const TRENDS = { shrinking: "↓ Shrinking", steady: "No sure change yet", growing: "↑ Growing" };

/** @param {LeakCost["trend"]} trend */
function trendLine(trend) {
  if (!trend) return el("p", { class: "trend" }, "Too few hands for a trend yet.");
  const { direction, earlier, lately } = trend;
  const figures = `: ${earlier.toFixed(1)} earlier, ${lately.toFixed(1)} lately.`;
  return el("p", { class: `trend ${direction}` }, el("b", {}, TRENDS[direction]), figures);
}

/** @param {LeakCost} leak */
function leakItem({ kind, points_per_hand: points, trend, example }) {
  const { name, advice, lesson } = LEAKS[kind];
  /** @param {string} text @param {string} href */
  const link = (text, href, style = "button") =>
    el("a", { class: style, href, "aria-label": `${text}: ${name.toLowerCase()}` }, text);
  return el(
    "li",
    {},
    el(
      "div",
      { class: "leak-head" },
      el("h3", {}, name),
      el("p", {}, el("b", {}, points.toFixed(1)), " points a hand"),
    ),
    trendLine(trend),
    el("p", { class: "note" }, advice),
    example && mistakeFigure(example),
    el(
      "p",
      { class: "actions" },
      link("Drill it", `/puzzles?theme=${kind}`, "button primary"),
      link("Read the lesson", lesson),
    ),
  );
}

/** @param {Progress} progress */
export function leaksContent({ leaks, leak_hands: hands, pending }) {
  if (pending || !hands) return [];
  const title = el("h2", {}, "What costs you most");
  const named = leaks.filter((leak) => leak.points_per_hand >= WORTH_NAMING).slice(0, NAMED);
  const period = hands > 1 ? `your last ${counted(hands, "hand")}` : "your one hand so far";
  if (!named.length) return [title, el("p", {}, `No leak shows in ${period}.`)];
  const own = el("a", { href: "/puzzles?from=mistakes" }, "Try your own mistakes again");
  return [
    title,
    el("p", { class: "note" }, `Over ${period}, leaving out moves made with help. `, own, "."),
    el("ol", { class: "leaks" }, ...named.map(leakItem)),
  ];
}
