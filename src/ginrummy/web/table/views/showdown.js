/** The end of a hand: both hands face up, the layoffs, the sum, and where to go next. */

import { Fan } from "../../board/fan.js";
import { arrange, laidDown } from "../../board/order.js";
import { SUIT_SYMBOLS } from "../../common/cards.js";
import { DEAL_VERDICTS } from "../../common/deal-verdicts.js";
import { byId, el, redraw, setAttributes, setText } from "../../common/dom.js";
import { _, ngettext } from "../../common/language.js";
import { addressOf, ownMatch } from "../../common/place.js";
import { other, sideOf } from "../../common/seats.js";
import { SERVED } from "../../common/site.js";
import { award, friendNews, headline, matchResult, standing, sum } from "../endings.js";
import { guided } from "../guide/play.js";
import { explainResult } from "../guide/result.js";
import { isOver, sides } from "../options.js";
import { say, showIf, write } from "../output.js";
import { handKey } from "../position.js";

/** @import { Result, State, View, Who } from "../state.js" */

const CONFETTI = 36;

const fans = { you: new Fan(byId("shown-you")), opponent: new Fan(byId("shown-opponent")) };
let checked = "";

/** @param {Result} result @param {Who} who */
function caption({ outcome, knocker, layoffs, arrangements }, who) {
  const { deadwood } = sideOf(arrangements, who);
  // Translators: this and the next captions stand beside either player's name, or beside "You".
  if (who === knocker && outcome === "big_gin") return _("melded all eleven cards");
  if (who === knocker)
    return deadwood ? _("knocked with deadwood {deadwood}", { deadwood }) : _("went gin");
  if (!layoffs.length) return _("deadwood {deadwood}", { deadwood });
  return ngettext(
    "laid off {count} card, deadwood {deadwood}",
    "laid off {count} cards, deadwood {deadwood}",
    layoffs.length,
    { deadwood },
  );
}

/** @param {Fan} fan @param {View} view @param {Result} result @param {Who} who @param {number} laidOff */
function drawHand(fan, view, result, who, laidOff) {
  const { melds, unmelded } = sideOf(result.arrangements, who);
  const { layoffs, knocker } = result;
  const placed = who === knocker ? layoffs.slice(0, laidOff) : [];
  const waiting = who === other(view, knocker) ? layoffs.slice(laidOff) : [];
  const grown = (who === knocker ? result.melds : melds).map((meld, at) => [
    ...meld,
    ...placed.filter((layoff) => layoff.meld === at).map(({ card }) => card),
  ]);
  fan.show(
    laidDown(grown, unmelded, { cards: waiting.map(({ card }) => card), label: _("Fits") }),
    {
      marks: Object.fromEntries(placed.map(({ card }) => [card, "+"])),
    },
  );
}

/** @param {State} state @param {View} view */
function drawVerdict({ scored, notice, trouble, present }, view) {
  const result = scored && view.result;
  const decided = scored && matchResult(view);
  const lesson = result && guided(view) && !view.ready?.you ? explainResult(view, result) : [];
  const news = scored ? friendNews(view, present) : [];
  const afterword = trouble || notice || [...lesson, ...news].filter(Boolean).join(" ");
  write({
    headline: decided || (view.result ? headline(view, view.result, scored) : ""),
    sum: result ? sum(view, result) : "",
    award: result ? award(view, result) : "",
    standing: scored ? standing(view) : "",
  });
  say("afterword", afterword);
  showIf({ sum: view.result, award: view.result, standing: standing(view), afterword });
  setAttributes(byId("showdown"), {
    "data-match-winner": decided ? view.winner : null,
    "data-practice": Boolean(view.practice),
  });
  byId("afterword").classList.toggle("notice", Boolean(trouble || notice));
  byId("table").classList.toggle("wordy", guided(view) || view.kind === "friend");
}

/** @param {View} view */
function nextLabel({ practice, winner, kind, ready, rematch, left }) {
  if (practice) return practice.shared ? _("Compare the results") : _("Back to your match");
  if (rematch) return _("Go to the rematch");
  if (left) return _("New match");
  if (ready?.you) return _("Waiting…");
  if (!winner) return _("Next hand");
  return kind === "friend" ? _("Rematch") : _("Play again");
}

/** @param {State} state @param {View} view */
function drawOnward({ mayGoOn }, view) {
  const { id, result, practice, hand_number } = view;
  const finished = result ? hand_number : hand_number - 1;
  const summed = view.winner && !practice;
  const waiting = view.ready?.you && !view.rematch;
  const asking = view.winner && view.ready?.friend && !view.rematch;
  write({ next: nextLabel(view), "summary-again": nextLabel(view) });
  byId("onward").classList.toggle("held", !mayGoOn);
  byId("next").classList.toggle("primary", !waiting || view.left);
  setAttributes(byId("review"), {
    href: SERVED && `/review?match=${id}&hand=${finished}`,
    hidden: !(SERVED && finished),
  });
  setAttributes(byId("own-match"), { href: addressOf(ownMatch()), hidden: !practice?.shared });
  showIf({
    "open-summary": summed,
    "hand-sheet": !summed,
    "hand-nudge": waiting,
    "withdraw-rematch": waiting && view.winner,
    "decline-rematch": asking,
  });
}

/** @param {State["moment"]} moment */
function drawMoment(moment) {
  setAttributes(byId("showdown"), { "data-moment": moment });
  redraw(byId("confetti"), moment, () =>
    Array.from({ length: moment === "match" || moment === "big_gin" ? CONFETTI : 0 }, (_, at) => {
      const piece = el("span", { "data-pip": SUIT_SYMBOLS.charAt(at % 4) });
      piece.style.cssText = `--across: ${(at + 0.5) / CONFETTI}; --chance: ${Math.random()}`;
      return piece;
    }),
  );
}

/** @param {View} view */
async function checkDeal(view) {
  if (checked === handKey(view)) return;
  checked = handKey(view);
  const link = byId("deal-check");
  setAttributes(link, { hidden: true, "data-status": null });
  if (!view.result?.proof) return;
  const checker = await import("../../common/fair/check.js").catch(() => null);
  if (checked !== handKey(view)) return;
  if (!checker) {
    checked = ""; // so that the next redraw tries again
    return;
  }
  const { status, text } = checker.checkDeal(view);
  setText(link, DEAL_VERDICTS[status]);
  const href = `/deals?match=${view.id}&hand=${view.hand_number}`;
  // A check that found nothing amiss is left to the review.
  const hidden = status === "passed" || status === "unknown";
  setAttributes(link, { hidden, href, title: text, "data-status": status });
}

/** @param {State} state @param {View} view */
export function drawShowdown(state, view) {
  const { result } = view;
  const { laidOff } = state;
  const open = isOver(view) && laidOff !== null;
  byId("table").classList.toggle("over", open);
  // With :has() in its place, every lifted card would restyle the whole screen.
  document.body.classList.toggle("hands-shown", open);
  drawMoment(state.moment);
  if (!open) {
    for (const fan of Object.values(fans)) fan.show([]);
    return;
  }
  for (const [side, who] of sides(view)) {
    // A hand that was resigned is not laid down.
    if (result) drawHand(fans[side], view, result, who, laidOff);
    else fans[side].show(who === "you" ? arrange(view.hand, view.arrangement.melds, "melds") : []);
    const unshown = who === "you" ? "" : _("cards not shown");
    setText(byId(`count-${side}`), result ? caption(result, who) : unshown);
    byId(`shown-${side}`).classList.toggle("knocker", who === result?.knocker);
  }
  drawVerdict(state, view);
  drawOnward(state, view);
  checkDeal(view);
}
