/** A visitor's record: wins, how hands end, mistakes over time, and the history. */

import "./frame.js";
import { capitalise, el } from "../common/dom.js";
import { FIRST_PAGE, historySection } from "./history.js";
import { mistakesContent } from "./mistakes.js";
import { emptyState, get, showContent } from "./requests.js";
import { counted, percent } from "./words.js";

/**
 * @typedef {{rules: string, level: string, won: number, lost: number, unfinished: number}} Tally
 * @typedef {object} Progress
 * @property {Tally[]} records
 * @property {Record<"played" | keyof typeof ENDINGS, number>} hands
 * @property {import("./mistakes.js").MatchMistakes[]} mistakes
 * @property {number} pending
 */

const VARIANTS = ["standard", "oklahoma"];
const LEVELS = ["beginner", "intermediate", "advanced", "expert"];
const ENDINGS = {
  gin: "You went gin",
  knock: "You won by a knock",
  undercut: "You undercut",
  was_undercut: "You were undercut",
  wall: "The wall",
};
const ASK_AGAIN_MS = 1500;

/** @param {number} share */
function bar(share) {
  const node = el("span", { class: "bar" });
  node.style.setProperty("--share", percent(share));
  return node;
}

/** @param {Tally | undefined} tally */
function recordCell(tally) {
  const { won = 0, lost = 0, unfinished = 0 } = tally ?? {};
  const finished = won + lost;
  return el(
    "td",
    {},
    finished > 0 && el("span", {}, el("b", {}, won), ` of ${finished}`, bar(won / finished)),
    unfinished > 0 && el("span", { class: "note" }, ` ${unfinished} unfinished`),
    finished + unfinished === 0 && el("span", { class: "note" }, "Not played"),
  );
}

/** @param {Tally[]} records */
function winsPanel(records) {
  const head = ["level", ...VARIANTS].map((name) => el("th", { scope: "col" }, capitalise(name)));
  const rows = LEVELS.map((level) => {
    const cells = VARIANTS.map((rules) =>
      recordCell(records.find((tally) => tally.level === level && tally.rules === rules)),
    );
    return el("tr", {}, el("th", { scope: "row" }, capitalise(level)), ...cells);
  });
  const table = el("table", {}, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...rows));
  return el("section", { id: "wins", class: "panel" }, el("h2", {}, "Matches won"), table);
}

/** @param {Progress["hands"]} hands */
function endingsPanel(hands) {
  const { played } = hands;
  const counts = Object.entries(ENDINGS).map(([ending, name]) => ({
    name,
    count: hands[/** @type {keyof typeof ENDINGS} */ (ending)],
  }));
  const others = played - counts.reduce((sum, { count }) => sum + count, 0);
  counts.splice(-1, 0, { name: "You lost to a knock or gin", count: others });
  const rows = counts.map(({ name, count }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      el("td", {}, bar(count / played)),
      el("td", {}, el("b", {}, percent(count / played))),
    ),
  );
  return el(
    "section",
    { id: "endings", class: "panel" },
    el("h2", {}, played ? `How ${counted(played, "hand")} ended` : "How hands ended"),
    played
      ? el("table", {}, el("tbody", {}, ...rows))
      : el("p", { class: "note" }, "Your rates of gin, knocks and undercuts will show here."),
  );
}

/** Hands are reviewed a few at a time, so ask until all are. @param {Progress} first */
function mistakesPanel(first) {
  const panel = el("section", { id: "mistakes", class: "panel" });
  /** @param {Progress} progress */
  function show({ mistakes, pending }) {
    panel.replaceChildren(...mistakesContent(mistakes, pending));
    if (pending) setTimeout(() => get("/api/progress").then(show), ASK_AGAIN_MS);
  }
  show(first);
  return panel;
}

showContent(async () => {
  /** @type {[Progress, import("./history.js").Listing]} */
  const [progress, listing] = await Promise.all([get("/api/progress"), get(FIRST_PAGE)]);
  if (!listing.matches.length) {
    const link = el("a", { href: "/data" }, "Bring your matches here");
    return [
      emptyState(
        "No matches yet",
        "Once you play, this page keeps your wins at each level, how your hands end, and whether " +
          "your mistakes are shrinking.",
      ),
      el("p", { class: "note" }, "Played on another device? ", link, "."),
    ];
  }
  return [
    el("div", { class: "columns" }, winsPanel(progress.records), endingsPanel(progress.hands)),
    mistakesPanel(progress),
    historySection(listing),
  ];
});
