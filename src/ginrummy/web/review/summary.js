/** The summary of a match that is over. The table and the review fetch it when they need it. */

import { ApiError, persist, request } from "../common/api.js";
import { capitalise, el, loadStyles } from "../common/dom.js";
import { meaning, mistakeFigure, stillNeeded } from "../common/rating.js";
import { score, standing } from "../common/scores.js";
import { mention, seatName } from "../common/seats.js";
import { counted, helps, signed } from "../common/words.js";

/** @import { MatchSummary } from "../common/api-types.js" */
/** @typedef {{playLevel?: (level: string) => void}} Options */

/** @param {MatchSummary} summary */
function result(summary) {
  const { winner, scores, level, resigned, hands } = summary;
  const how = resigned
    ? `${seatName(summary, resigned)} resigned at ${score(scores)}`
    : `You ${winner === "you" ? "won" : "lost"} ${standing(summary)}`;
  const against = level ? capitalise(level) : mention(summary, "friend");
  const about = [`Against ${against}`, counted(hands, "hand"), ...helps(summary)].join(" · ");
  return el("p", { class: "summary-result" }, el("b", {}, how), el("small", {}, about));
}

/** @param {MatchSummary} summary */
function figures({ luck, mistakes, rating, rating_before: before }) {
  const change = rating && before !== null && signed(rating.value - before);
  /** @param {string} name @param {...(Node | string | null)} value */
  const figure = (name, ...value) => el("div", {}, el("dt", {}, name), el("dd", {}, ...value));
  return el(
    "dl",
    {},
    figure("Luck", `${signed(luck)} `, el("small", {}, "points")),
    figure("Mistakes", `${signed(-mistakes)} `, el("small", {}, "points")),
    rating &&
      figure(
        change ? "Rating" : "First rating",
        `${rating.value} `,
        el("small", {}, change === "0" ? "±0" : change),
      ),
  );
}

/** @param {MatchSummary} summary */
function ratingLine({ rating, rating_before: before, levels, decisions_needed: needed, winner }) {
  const words = rating ? meaning(rating, levels) : needed && stillNeeded(needed);
  const change = rating && before !== null ? rating.value - before : 0;
  const contrary = winner === "you" ? change < 0 : change > 0;
  const why = contrary && "Moves count, not results. ";
  return words
    ? el("p", {}, why, words, " ", el("a", { href: "/progress" }, "Your progress"))
    : null;
}

/** @param {MatchSummary} summary */
function decision({ decision: slip, hands }) {
  if (!hands) return null;
  if (!slip) return el("p", {}, "None of your moves was a clear mistake.");
  const title = el("p", {}, el("b", {}, "Most worth seeing"), `, in hand ${slip.hand}`);
  return el("div", {}, title, mistakeFigure(slip));
}

/** @param {MatchSummary} summary @param {Options} options */
function suggestion({ suggested_level: suggested, level, levels }, { playLevel }) {
  if (!suggested || !level) return null;
  const [from, to] = [level, suggested].map(capitalise);
  const why =
    levels[suggested] > levels[level]
      ? `You have outgrown ${from}.`
      : `${from} is a long way ahead of you for now.`;
  const button = el("button", { class: "button", type: "button" }, `Play ${to}`);
  button.addEventListener("click", () => playLevel?.(suggested));
  const words = el("span", {}, why, !playLevel && ` ${to} would be a closer match.`);
  return el("p", { class: "summary-level" }, words, playLevel && button);
}

/** @param {string} match @param {(text: string) => void} say @returns {Promise<MatchSummary>} */
async function fetchSummary(match, say) {
  for (;;) {
    const summary = await persist(
      () => request("GET", `/api/matches/${encodeURIComponent(match)}/summary`),
      (error) => error && say(`${error.message} Trying again…`),
    );
    if (!summary.pending) return summary;
    say(`Rating ${counted(summary.pending, "earlier hand")}…`);
  }
}

/**
 * An element that fills itself.
 * @param {string} match its id
 * @param {Options} [options] without `playLevel`, a suggested level has no button
 */
export function matchSummary(match, options = {}) {
  const status = el("p", { role: "status" }, "Summing up…");
  const node = el("div", { class: "match-summary" }, status);
  const styled = loadStyles("common/styles/rating", "review/summary").catch(() => {});

  async function fill() {
    try {
      const summary = await fetchSummary(match, (text) => status.replaceChildren(text));
      await styled;
      const parts = [
        result(summary),
        summary.hands > 0 && figures(summary),
        summary.hands > 0 && !summary.resigned && el("p", {}, `${summary.headline}.`),
        decision(summary),
        ratingLine(summary),
        suggestion(summary, options),
      ];
      node.replaceChildren(...parts.filter((part) => part instanceof Node));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const again = el("button", { class: "button", type: "button" }, "Try again");
      again.addEventListener("click", () => node.replaceWith(matchSummary(match, options)));
      status.textContent = `There is no summary for now. ${error.message}`;
      node.append(again);
    }
  }

  fill();
  return node;
}
