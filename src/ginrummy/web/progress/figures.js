/** What the page's tables and charts share. */

import { el } from "../common/dom.js";
import { locale } from "../common/language.js";
import { footLabel } from "../common/plot.js";

/** @import { Child } from "../common/dom.js" */

/** @param {string} name @param {...Child} cells */
export const row = (name, ...cells) =>
  el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((cell) => el("td", {}, cell)));

/** @param {string[]} columns @param {HTMLElement[]} rows */
export function table(columns, rows) {
  const head = el("tr", {}, ...columns.map((name) => el("th", { scope: "col" }, name)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
}

/** The first and the last day, under a chart. @param {string[]} times in ISO 8601 */
export function dayLabels(times) {
  const days = [times[0], times[times.length - 1]].map((time) => new Date(time));
  // Two whole dates would meet, on a phone in large print.
  const thisYear = days[0].getFullYear() === new Date().getFullYear();
  const { format } = new Intl.DateTimeFormat(locale, {
    month: "short",
    [thisYear ? "day" : "year"]: "numeric",
  });
  const [first, last] = days.map((day) => format(day));
  return [...(first === last ? [] : [footLabel(0, first, "start")]), footLabel(1, last, "end")];
}
