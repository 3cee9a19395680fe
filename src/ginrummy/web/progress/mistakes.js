/** The chart of points lost per decision, match by match. */

import { el } from "../common/dom.js";
import { dayLabels, dot, line, plot } from "../common/plot.js";
import { counted, helps, when } from "../common/words.js";

/** @typedef {import("../common/api-types.js").MatchMistakes} MatchMistakes */

const TREND_MATCHES = 5;

/** Per decision over several matches, so that a short one weighs little. @param {MatchMistakes[]} matches */
function average(matches) {
  const lost = matches.reduce((sum, match) => sum + match.loss_per_decision * match.decisions, 0);
  return lost / (matches.reduce((sum, match) => sum + match.decisions, 0) || 1);
}

/** A round number for the top of the axis. @param {number} highest */
function ceiling(highest) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest, 0.1)));
  return unit * ([1, 2, 3, 4, 6, 8].find((steps) => steps * unit >= highest) ?? 10);
}

/** @param {MatchMistakes[]} matches */
function chart(matches) {
  const top = ceiling(Math.max(...matches.map((match) => match.loss_per_decision)));
  /** @param {number} at @param {number} loss */
  const place = (at, loss) => ({ x: (at + 0.5) / matches.length, y: loss / top });
  const trend = matches.map((_, at) =>
    place(at, average(matches.slice(0, at + 1).slice(-TREND_MATCHES))),
  );
  return plot(
    "Points lost per decision in each match. The same figures follow as a table.",
    [0, top / 2, top].map((tick) => `${Number(tick.toPrecision(2))}`),
    [
      line("curve", trend),
      ...matches.map((match, at) =>
        dot(helps(match).length ? "match helped" : "match", place(at, match.loss_per_decision)),
      ),
      ...dayLabels(matches.map((match) => match.started_at)),
    ],
  );
}

/** @param {MatchMistakes[]} matches */
function figures(matches) {
  const head = ["Match", "Decisions", "Lost on each"].map((name) =>
    el("th", { scope: "col" }, name),
  );
  const rows = matches.map((match) =>
    el(
      "tr",
      {},
      el(
        "th",
        { scope: "row" },
        when(match.started_at),
        ...helps(match).map((help) => ` · ${help}`),
      ),
      el("td", {}, match.decisions),
      el("td", {}, match.loss_per_decision.toFixed(2)),
    ),
  );
  const table = el("table", {}, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...rows));
  return el("details", {}, el("summary", {}, "The figures"), table);
}

/**
 * @param {MatchMistakes[]} matches oldest first
 * @param {number} pending hands not reviewed yet
 * @param {number} most how many of the latest matches, under any rules, are looked at
 */
export function mistakesContent(matches, pending, most) {
  const title = el("h2", {}, "Mistakes per decision");
  const wait = pending
    ? [el("p", { class: "note" }, `Reviewing ${counted(pending, "hand")}…`)]
    : [];
  if (!matches.length) {
    const none = `This will show what your decisions cost, with luck left out, once one of your latest ${most} matches has a finished hand under these rules.`;
    return [title, ...(pending ? wait : [el("p", { class: "note" }, none)])];
  }
  const recent = matches.slice(-TREND_MATCHES);
  const period = recent.length > 1 ? `${recent.length} matches` : "match";
  return [
    title,
    el(
      "p",
      {},
      `In your last ${period} you lost `,
      el("b", {}, `${average(recent).toFixed(2)} points`),
      " per decision against the best move. Lower is better, and luck plays no part.",
    ),
    chart(matches),
    el(
      "p",
      { class: "note" },
      `Each dot is a match, hollow if you took a hint or took a move back. The line averages the last ${TREND_MATCHES}.`,
    ),
    ...wait,
    figures(matches),
  ];
}
