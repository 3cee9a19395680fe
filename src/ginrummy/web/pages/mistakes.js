/** The chart of points lost per decision, match by match. */

import { el } from "../common/dom.js";
import { dot, footLabel, line, plot } from "./plot.js";
import { counted, when } from "./words.js";

/**
 * @typedef {object} MatchMistakes
 * @property {string} match
 * @property {string} started_at
 * @property {number} decisions
 * @property {number} loss_per_decision
 * @property {boolean} hinted
 */

const MATCHES_SHOWN = 60;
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
  /** @param {number} at */
  const day = (at) =>
    new Date(matches[at].started_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const last = matches.length - 1;
  return plot(
    "Points lost per decision in each match. The same figures follow as a table.",
    [0, top / 2, top].map((tick) => `${Number(tick.toPrecision(2))}`),
    [
      line("curve", trend),
      ...matches.map((match, at) =>
        dot(match.hinted ? "match hinted" : "match", place(at, match.loss_per_decision)),
      ),
      ...(last ? [footLabel(0, day(0), "start"), footLabel(1, day(last), "end")] : []),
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
      el("th", { scope: "row" }, when(match.started_at), match.hinted && " (hints)"),
      el("td", {}, match.decisions),
      el("td", {}, match.loss_per_decision.toFixed(2)),
    ),
  );
  const table = el("table", {}, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...rows));
  return el("details", {}, el("summary", {}, "The figures"), table);
}

/** @param {MatchMistakes[]} mistakes oldest first @param {number} pending hands not reviewed yet */
export function mistakesContent(mistakes, pending) {
  const matches = mistakes.slice(-MATCHES_SHOWN);
  const title = el("h2", {}, "Mistakes per decision");
  const wait = pending
    ? [el("p", { class: "note" }, `Reviewing ${counted(pending, "hand")}…`)]
    : [];
  if (!matches.length) {
    const none = "Finish a hand and this will show what your decisions cost, with luck left out.";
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
      `Each dot is a match, hollow if you took hints. The line averages the last ${TREND_MATCHES}.`,
    ),
    ...wait,
    figures(matches),
  ];
}
