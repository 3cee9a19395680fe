/** The score sheet: every finished hand of the match. */

import { ApiError, request } from "../../common/api.js";
import { byId, capitalise, el } from "../../common/dom.js";

/** @import { View, Who } from "../types.js" */
/** @typedef {{number: number, outcome: string, winner: Who | null, points: number, multiplier: number}} Line */

const SIDES = /** @type {const} */ (["you", "computer"]);

/** @param {View} view @param {Line} hand */
function line(view, { number, outcome, winner, points, multiplier }) {
  const href = `/review?match=${view.id}&hand=${number}`;
  return el(
    "tr",
    {},
    el(
      "th",
      { scope: "row" },
      el("a", { href, "aria-label": `Review hand ${number}` }, `Hand ${number}`),
    ),
    el("td", {}, capitalise(outcome), winner && multiplier > 1 && ` ×${multiplier}`),
    ...SIDES.map((who) => el("td", {}, who === winner ? points : "–")),
  );
}

/** @param {View} view @param {{hands: Line[], scores: Record<Who, number>}} sheet */
function table(view, { hands, scores }) {
  if (!hands.length) return el("p", {}, "No hand has been finished yet.");
  const heads = ["Review", "Ending", "You", "Computer"].map((text) =>
    el("th", { scope: "col" }, text),
  );
  const total = el("th", { scope: "row", colspan: 2 }, `Total, of ${view.target}`);
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, ...heads)),
    el("tbody", {}, ...hands.map((hand) => line(view, hand))),
    el("tfoot", {}, el("tr", {}, total, ...SIDES.map((who) => el("td", {}, scores[who])))),
  );
}

/** @param {View} view */
export async function drawSheet(view) {
  const sheet = byId("sheet");
  sheet.replaceChildren(el("p", {}, "Loading…"));
  try {
    sheet.replaceChildren(table(view, await request("GET", `/api/matches/${view.id}/sheet`)));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    sheet.replaceChildren(el("p", { role: "alert" }, error.message));
  }
}
