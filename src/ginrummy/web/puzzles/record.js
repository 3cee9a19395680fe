/** What the player has answered: the daily streak, the library, and the latest answers. */

import { copyFrom } from "../common/copy.js";
import { byId, capitalise, el, setText } from "../common/dom.js";
import { LEAKS } from "../common/leaks.js";
import { Links } from "../common/links.js";
import { get } from "../common/requests.js";
import { counted } from "../common/words.js";
import { addressOf, opposite } from "./address.js";

/** @import { PuzzleAnswer, PuzzleCount, PuzzleOverview } from "../common/api-types.js" */
/** @import { Wish } from "./address.js" */

const DAY_MS = 86_400_000;
const DIFFICULTIES = ["easy", "medium", "hard"];
const RESULTS = {
  true: { sign: "✓", square: "✅", word: "solved" },
  false: { sign: "✗", square: "❌", word: "not solved" },
  null: { sign: "·", square: "⬜", word: "not played" },
};

const theme = /** @type {HTMLSelectElement} */ (byId("theme"));
const difficulty = /** @type {HTMLSelectElement} */ (byId("difficulty"));
const result = /** @type {HTMLTextAreaElement} */ (byId("result"));

/** @param {string} date YYYY-MM-DD @param {Intl.DateTimeFormatOptions} [parts] */
export const dayName = (date, parts = { day: "numeric", month: "long" }) =>
  new Date(`${date}T12:00`).toLocaleDateString("en", parts);

/** Such as "in 3 days". @param {string} time */
export function comesBack(time) {
  const wait = Date.parse(time) - Date.now();
  if (wait < DAY_MS / 2)
    return `within ${counted(Math.max(1, Math.ceil((24 * wait) / DAY_MS)), "hour")}`;
  return `in ${counted(Math.round(wait / DAY_MS), "day")}`;
}

/** @param {boolean | null} right */
function mark(right) {
  const { sign, word } = RESULTS[`${right}`];
  return el("span", { role: "img", "aria-label": word, "data-right": `${right}` }, sign);
}

/** It names no card, move or theme. @param {PuzzleOverview} overview @param {string} date @param {Links} links */
function resultText({ streak, week }, date, links) {
  const played = week.slice(week.findIndex(({ right }) => right !== null));
  return [
    `Gin Rummy puzzle ${date}: ${RESULTS[`${week.at(-1)?.right ?? null}`].word}`,
    `${played.map(({ right }) => RESULTS[`${right}`].square).join("")} ${streak}-day streak`,
    links.to("/puzzles"),
  ].join("\n");
}

/** @param {PuzzleOverview} overview */
function showDaily(overview) {
  const { streak, week } = overview;
  const { date, right } = week[week.length - 1];
  setText(byId("streak"), streak ? `${streak}-day streak` : "Start a streak");
  const days = week.map((day) =>
    el("li", {}, dayName(day.date, { weekday: "short" }), mark(day.right)),
  );
  byId("week").replaceChildren(...days);
  const rule = "Everyone gets the same puzzle, and one try. Any answer keeps your streak going.";
  setText(
    byId("daily-note"),
    right === null ? rule : "There is a new puzzle every day at midnight.",
  );
  if (right === null) byId("sharing").hidden = true;
  else offerResult(overview, date);
}

/** @param {PuzzleOverview} overview @param {string} date */
async function offerResult(overview, date) {
  const links = await Links.load(get);
  byId("sharing").hidden = false;
  async function copy() {
    result.value = resultText(overview, date, links);
    setText(byId("copied"), (await copyFrom(result)) ? "Copied." : "Copy the text above.");
  }
  byId("copy").onclick = () => {
    byId("result-address").replaceChildren(...links.notes(copy));
    copy();
  };
}

/** @param {PuzzleCount[]} counts */
function showTally(counts) {
  const chosen = counts.filter(
    (count) =>
      ["", count.theme].includes(theme.value) && ["", count.difficulty].includes(difficulty.value),
  );
  /** @param {"puzzles" | "answered" | "right"} key */
  const sum = (key) => chosen.reduce((total, count) => total + count[key], 0);
  const done = sum("answered")
    ? `: ${sum("answered")} answered, ${sum("right")} right, daily ones included`
    : "";
  const mixed = opposite(theme.value) ? " Now and then the opposite trap is mixed in." : "";
  setText(byId("tally"), `${counted(sum("puzzles"), "puzzle")}${done}.${mixed}`);
}

/** @param {PuzzleCount[]} counts @param {Wish} wish */
function showChoice(counts, wish) {
  if (!theme.options.length) {
    const themes = Object.entries(LEAKS).map(([kind, { name }]) => new Option(name, kind));
    const levels = DIFFICULTIES.map((level) => new Option(capitalise(level), level));
    theme.append(new Option("Any", ""), ...themes);
    difficulty.append(new Option("Any", ""), ...levels);
    for (const option of [...themes, ...levels]) {
      option.selected = [wish.theme, wish.difficulty].includes(option.value);
    }
  }
  byId("choice").onchange = () => showTally(counts);
  showTally(counts);
}

/** @param {PuzzleAnswer} answer */
function recentRow({ id, source, date, theme, right }) {
  const kind = {
    daily: `Daily, ${date && dayName(date)}`,
    mistake: "Your mistake",
    library: "Library",
  };
  const words = el("span", {}, LEAKS[theme].name, " ", el("small", {}, kind[source]));
  const href = addressOf({ from: "any", id });
  return el("li", {}, el("a", { href }, mark(right), words));
}

/** @param {PuzzleOverview} overview @param {Wish} wish */
export function showRecord(overview, wish) {
  byId("answers").hidden = !overview.recent.length;
  showDaily(overview);
  showChoice(overview.library, wish);
  byId("recent").replaceChildren(...overview.recent.map(recentRow));
}
