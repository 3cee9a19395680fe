/** What the player has answered: the daily streak, the library, and the latest answers. */

import { copyFrom } from "../common/copy.js";
import { byId, el, setText } from "../common/dom.js";
import { _, locale, ngettext, pgettext } from "../common/language.js";
import { LEAKS } from "../common/leaks.js";
import { Links } from "../common/links.js";
import { get } from "../common/requests.js";
import { addressOf, opposite } from "./address.js";

/** @import { PuzzleAnswer, PuzzleCount, PuzzleOverview } from "../common/api-types.js" */
/** @import { Wish } from "./address.js" */

const HOUR_MS = 3_600_000;
const DIFFICULTIES = { easy: _("Easy"), medium: _("Medium"), hard: _("Hard") };
const RESULTS = {
  true: { sign: "✓", square: "✅", word: _("solved") },
  false: { sign: "✗", square: "❌", word: _("not solved") },
  null: { sign: "·", square: "⬜", word: _("not played") },
};

const theme = /** @type {HTMLSelectElement} */ (byId("theme"));
const difficulty = /** @type {HTMLSelectElement} */ (byId("difficulty"));
const result = /** @type {HTMLTextAreaElement} */ (byId("result"));

/** The result that the button copies; empty before the day's answer. */
let offered = "";

/** @param {string} date YYYY-MM-DD @param {Intl.DateTimeFormatOptions} [parts] */
export const dayName = (date, parts = { day: "numeric", month: "long" }) =>
  new Date(`${date}T12:00`).toLocaleDateString(locale, parts);

/** Such as "in 3 days". @param {string} time */
export function comesBack(time) {
  const hours = (Date.parse(time) - Date.now()) / HOUR_MS;
  const words = new Intl.RelativeTimeFormat(locale);
  if (hours < 12) return words.format(Math.max(1, Math.ceil(hours)), "hour");
  return words.format(Math.round(hours / 24), "day");
}

/** @param {number} days */
const streakName = (days) => ngettext("{count}-day streak", "{count}-day streak", days);

/** @param {boolean | null} right */
function mark(right) {
  const { sign, word } = RESULTS[`${right}`];
  return el("span", { role: "img", "aria-label": word, "data-right": `${right}` }, sign);
}

/** It names no card, move or theme. @param {PuzzleOverview} overview */
function resultLines({ streak, week }) {
  const { date, right } = week[week.length - 1];
  const played = week.slice(week.findIndex((day) => day.right !== null));
  return [
    _("Gin Rummy puzzle {date}: {result}", { date, result: RESULTS[`${right}`].word }),
    `${played.map((day) => RESULTS[`${day.right}`].square).join("")} ${streakName(streak)}`,
  ];
}

/** @param {PuzzleOverview} overview */
function showDaily(overview) {
  const { streak, week } = overview;
  const { right } = week[week.length - 1];
  setText(byId("streak"), streak ? streakName(streak) : _("Start a streak"));
  const days = week.map((day) =>
    el("li", {}, dayName(day.date, { weekday: "short" }), mark(day.right)),
  );
  byId("week").replaceChildren(...days);
  byId("one-try").hidden = right !== null;
  byId("tomorrow").hidden = right === null;
  offerResult(right === null ? "" : resultLines(overview).join("\n"));
}

/** Nothing that was said of copying another result stays beside this one. @param {string} text */
async function offerResult(text) {
  if (text === offered) return;
  offered = text;
  byId("sharing").hidden = result.hidden = true;
  for (const id of ["copied", "result-address"]) byId(id).replaceChildren();
  const links = text && (await Links.load(get));
  if (links && text === offered) offerCopy(text, links);
}

/** @param {string} text @param {Links} links */
function offerCopy(text, links) {
  byId("sharing").hidden = false;
  async function copy() {
    result.value = `${text}\n${links.to("/puzzles")}`;
    setText(byId("copied"), (await copyFrom(result)) ? _("Copied.") : _("Copy the text above."));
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
  const [puzzles, answered] = [sum("puzzles"), sum("answered")];
  const tally = answered
    ? ngettext(
        "{count} puzzle: {answered} answered, {right} right, daily ones included.",
        "{count} puzzles: {answered} answered, {right} right, daily ones included.",
        puzzles,
        { answered, right: sum("right") },
      )
    : ngettext("{count} puzzle.", "{count} puzzles.", puzzles);
  const mixed = opposite(theme.value) ? _("Now and then the opposite trap is mixed in.") : "";
  setText(byId("tally"), `${tally} ${mixed}`);
}

/** @param {PuzzleCount[]} counts @param {Wish} wish */
function showChoice(counts, wish) {
  if (!theme.options.length) {
    const themes = Object.entries(LEAKS).map(([kind, { name }]) => new Option(name, kind));
    const levels = Object.entries(DIFFICULTIES).map(([level, name]) => new Option(name, level));
    theme.append(new Option(pgettext("theme", "Any"), ""), ...themes);
    difficulty.append(new Option(pgettext("difficulty", "Any"), ""), ...levels);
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
    daily: date && _("Daily, {day}", { day: dayName(date) }),
    mistake: _("Your mistake"),
    library: _("Library"),
  };
  const words = el("span", {}, LEAKS[theme].name, " ", el("small", {}, kind[source]));
  const href = addressOf(date ? { from: "daily", date } : { from: "any", id });
  return el("li", {}, el("a", { href }, mark(right), words));
}

/** @param {PuzzleOverview} overview @param {Wish} wish */
export function showRecord(overview, wish) {
  byId("answers").hidden = !overview.recent.length;
  showDaily(overview);
  showChoice(overview.library, wish);
  byId("recent").replaceChildren(...overview.recent.map(recentRow));
}
