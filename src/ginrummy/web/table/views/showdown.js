/** The end of a hand: both hands face up, the layoffs, the sum, and where to go next. */

import { cardElement } from "../../shared/cards.js";
import { byId, el, setAttributes, setText } from "../../shared/dom.js";
import { settings } from "../../shared/settings.js";
import { LAST_LESSON } from "../guide.js";
import { cardWidth } from "../layout.js";
import { byRank, handKey, meldEntries } from "../order.js";
import { state } from "../state.js";
import { award, headline, matchResult, other, sum } from "../words.js";
import { createFan } from "./fan.js";

/** @import { Band, Entry } from "../order.js" */
/** @import { Result, View, Who } from "../types.js" */

/** @param {Who} who */
const fanOf = (who) =>
  createFan(
    byId(`shown-${who}`),
    (card) => el("span", { class: "slot" }, cardElement(card)),
    (box) => (cardWidth(box, 2) > cardWidth(box, 1) ? 2 : 1),
  );
const fans = { you: fanOf("you"), computer: fanOf("computer") };

/** @param {string[]} cards @param {Band["kind"]} kind @param {string} label @returns {Entry[]} */
const banded = (cards, kind, label) =>
  cards.toSorted(byRank).map((card) => ({ card, group: kind, band: { id: kind, kind, label } }));

/** @param {Result} result @param {Who} who @param {number} laidOff */
function drawSide(result, who, laidOff) {
  const { melds, unmelded, deadwood } = result.arrangements[who];
  const layoffs = result.layoffs ?? [];
  const placed = who === result.knocker ? layoffs.slice(0, laidOff) : [];
  const waiting = who === other(result.knocker) ? layoffs.slice(laidOff) : [];
  const grown = (who === result.knocker ? result.melds : melds).map((meld, at) => [
    ...meld,
    ...placed.filter((layoff) => layoff.meld === at).map(({ card }) => card),
  ]);
  const entries = [
    ...grown.flatMap(meldEntries),
    ...banded(
      waiting.map(({ card }) => card),
      "layoff",
      "Fits",
    ),
    ...banded(unmelded, "deadwood", `${deadwood}`),
  ];
  for (const [at, slot] of fans[who](entries).entries()) {
    const laid = placed.some(({ card }) => card === entries[at]?.card);
    setAttributes(slot, { "data-tag": laid && "Laid off" });
  }
  const after = layoffs.length && who !== result.knocker ? " after layoffs" : "";
  const role = who === result.knocker ? "knocked · " : "";
  setText(byId(`count-${who}`), `${role}deadwood ${deadwood}${after}`);
}

const VERDICTS = {
  passed: "✓ Deal checked",
  failed: "⚠ Deal check failed",
  unknown: "Check this deal",
};
let checked = "";

/** @param {View} view */
async function drawDealCheck(view) {
  if (checked === handKey(view)) return;
  checked = handKey(view);
  const link = byId("deal-check");
  setAttributes(link, { hidden: true });
  if (!view.result?.proof) return;
  // If the checker cannot be fetched now, the link still leads to the page that runs it.
  const checker = await import("../../fair/check.js").catch(() => null);
  if (checked !== handKey(view)) return;
  const { status, text } = checker?.checkDeal(view) ?? { status: "unknown", text: "" };
  setText(link, VERDICTS[status]);
  const href = `/deals?match=${view.id}&hand=${view.hand_number}`;
  setAttributes(link, { hidden: false, href, title: text, "data-status": status });
}

/** @param {View} view @param {Result} result */
function drawVerdict(view, result) {
  const { scored, refusal } = state;
  const decided = scored && view.winner && !view.practice;
  setText(byId("headline"), decided ? matchResult(view) : headline(result));
  setText(byId("sum"), scored ? sum(view, result) : "");
  setText(byId("award"), scored ? award(view, result) : "");
  setText(
    byId("afterword"),
    refusal || (settings.guide === "on" && result.knocker ? LAST_LESSON : ""),
  );
  setAttributes(byId("showdown"), { "data-match-winner": decided && view.winner });

  setText(
    byId("next"),
    view.practice ? "Leave practice" : view.winner ? "Play again" : "Next hand",
  );
  byId("review").setAttribute("href", `/review?match=${view.id}&hand=${view.hand_number}`);
  byId("swap").hidden = Boolean(view.practice);
}

/** @param {View} view */
export function drawShowdown(view) {
  const { result } = view;
  const { laidOff } = state;
  const open = result !== null && laidOff !== null;
  byId("table").classList.toggle("over", open);
  if (!open) {
    for (const draw of Object.values(fans)) draw([]);
    return;
  }
  drawSide(result, "computer", laidOff);
  drawSide(result, "you", laidOff);
  drawVerdict(view, result);
  drawDealCheck(view);
}
