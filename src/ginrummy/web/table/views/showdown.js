/** The end of a hand: both hands face up, the layoffs, the sum, and where to go next. */

import { cardElement } from "../../common/cards.js";
import { byId, el, setAttributes, setText } from "../../common/dom.js";
import { settings } from "../../common/settings.js";
import { LAST_LESSON } from "../guide.js";
import { cardWidth } from "../layout.js";
import { byRank, handKey, meldEntries } from "../order.js";
import { state } from "../state.js";
import { award, headline, matchResult, other, sum } from "../words.js";
import { createFan } from "./fan.js";
import { redraw } from "./redraw.js";

/** @import { Band } from "../order.js" */
/** @import { Result, View, Who } from "../types.js" */

/** @param {Who} who */
const fanOf = (who) =>
  createFan(byId(`shown-${who}`), (card) => el("span", { class: "slot" }, cardElement(card)), {
    rowsFor: (box) => (cardWidth(box, 2) > cardWidth(box, 1) ? 2 : 1),
    tappable: false,
  });
const fans = { you: fanOf("you"), computer: fanOf("computer") };

/** @type {Band} */
const TO_LAY_OFF = { id: "layoff", kind: "layoff", label: "Fits" };

/** @param {Result} result @param {Who} who */
function caption({ outcome, knocker, layoffs, arrangements }, who) {
  const deadwood = `deadwood ${arrangements[who].deadwood}`;
  if (who === knocker) return outcome === "gin" ? "went gin" : `knocked with ${deadwood}`;
  if (!layoffs.length) return deadwood;
  return `laid off ${layoffs.length} ${layoffs.length > 1 ? "cards" : "card"}, ${deadwood}`;
}

/** @param {Result} result @param {Who} who @param {number} laidOff */
function drawSide(result, who, laidOff) {
  const { melds, unmelded } = result.arrangements[who];
  const { layoffs } = result;
  const placed = who === result.knocker ? layoffs.slice(0, laidOff) : [];
  const waiting = who === other(result.knocker) ? layoffs.slice(laidOff) : [];
  const grown = (who === result.knocker ? result.melds : melds).map((meld, at) => [
    ...meld,
    ...placed.filter((layoff) => layoff.meld === at).map(({ card }) => card),
  ]);
  const entries = [
    ...grown.flatMap(meldEntries),
    ...waiting.map(({ card }) => ({ card, group: "layoff", band: TO_LAY_OFF })),
    ...unmelded.toSorted(byRank).map((card) => ({ card, group: "deadwood" })),
  ];
  for (const [at, slot] of fans[who](entries).entries()) {
    const laid = placed.some(({ card }) => card === entries[at]?.card);
    setAttributes(slot, { "data-tag": laid && "+" });
  }
  setText(byId(`count-${who}`), caption(result, who));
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
  const decided = scored && matchResult(view) !== "";
  setText(byId("headline"), decided ? matchResult(view) : headline(result));
  const clauses = scored ? sum(view, result).split(/(?<=,) /) : [];
  redraw(byId("sum"), clauses, () => clauses.flatMap((text) => [el("span", {}, text), " "]));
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
