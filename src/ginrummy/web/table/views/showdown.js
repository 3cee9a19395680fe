/** The end of a hand: both hands face up, the layoffs, the sum, and where to go next. */

import { Fan } from "../../board/fan.js";
import { arrange, laidDown } from "../../board/order.js";
import { SUIT_SYMBOLS } from "../../common/cards.js";
import { byId, el, redraw, setAttributes, setText } from "../../common/dom.js";
import { addressOf, ownMatch } from "../../common/place.js";
import { other, sideOf } from "../../common/seats.js";
import { award, cardCount, friendNews, headline, matchResult, standing, sum } from "../endings.js";
import { endingLesson, guided } from "../guide.js";
import { isOver, sides } from "../options.js";
import { handKey } from "../position.js";
import { say } from "./talk.js";

/** @import { State } from "../state.js" */
/** @import { Result, View, Who } from "../types.js" */

const CONFETTI = 36;
const VERDICTS = {
  passed: "✓ Deal checked",
  failed: "⚠ Deal check failed",
  unknown: "Check this deal",
  restored: "Dealt afresh after a restore",
};

/** @param {Result} result @param {Who} who */
function caption({ outcome, knocker, layoffs, arrangements }, who) {
  const { deadwood } = sideOf(arrangements, who);
  if (who === knocker && outcome === "big_gin") return "melded all eleven cards";
  if (who === knocker) return deadwood ? `knocked with deadwood ${deadwood}` : "went gin";
  return `${layoffs.length ? `laid off ${cardCount(layoffs.length)}, ` : ""}deadwood ${deadwood}`;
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
  fan.show(laidDown(grown, unmelded, { cards: waiting.map(({ card }) => card), label: "Fits" }), {
    marks: Object.fromEntries(placed.map(({ card }) => [card, "+"])),
  });
}

/** @param {State} state @param {View} view */
function drawVerdict({ scored, notice, trouble, present }, view) {
  const result = scored && view.result;
  const decided = scored && (matchResult(view) || null);
  setText(byId("headline"), decided || (view.result ? headline(view, view.result, scored) : ""));
  setAttributes(byId("showdown"), { "data-match-winner": decided && view.winner });
  const clauses = result ? sum(view, result) : [];
  redraw(byId("sum"), clauses, () => clauses.flatMap((text) => [el("span", {}, text), " "]));
  setText(byId("award"), result ? award(view, result) : "");
  setText(byId("standing"), scored ? standing(view) : "");
  byId("standing").hidden = !standing(view);

  const lesson = result && guided(view) ? endingLesson(view, result) : "";
  const news = scored ? friendNews(view, present) : "";
  const afterword = trouble || notice || (view.ready?.you ? news : `${lesson} ${news}`.trim());
  say(byId("afterword"), afterword);
  byId("afterword").hidden = !afterword;
  byId("afterword").classList.toggle("notice", Boolean(trouble || notice));
  byId("showdown").classList.toggle("unplayed", !view.result);
  byId("showdown").classList.toggle("wordy", guided(view) || view.kind === "friend");
}

/** @param {View} view */
function nextLabel({ practice, winner, kind, ready, rematch, left }) {
  if (practice) return practice.shared ? "Compare the results" : "Back to your match";
  if (rematch) return "Go to the rematch";
  if (left) return "New match";
  if (ready?.you) return "Waiting…";
  if (!winner) return "Next hand";
  return kind === "friend" ? "Rematch" : "Play again";
}

/** @param {State} state @param {View} view */
function drawOnward({ mayGoOn }, view) {
  const { id, result, practice, hand_number } = view;
  const finished = result ? hand_number : hand_number - 1;
  byId("onward").classList.toggle("held", !mayGoOn);
  setText(byId("next"), nextLabel(view));
  byId("next").classList.toggle("primary", nextLabel(view) !== "Waiting…");
  setAttributes(byId("review"), {
    href: `/review?match=${id}&hand=${finished}`,
    hidden: !finished,
  });
  const summed = Boolean(view.winner) && !practice;
  byId("open-summary").hidden = !summed;
  byId("hand-sheet").hidden = summed;
  const waiting = Boolean(view.ready?.you) && !view.rematch;
  const asking = Boolean(view.winner && view.ready?.friend) && !view.rematch;
  byId("swap").hidden = Boolean(practice) || !result || waiting || asking;
  setAttributes(byId("own-match"), { href: addressOf(ownMatch()), hidden: !practice?.shared });
  byId("hand-nudge").hidden = !waiting;
  byId("withdraw-rematch").hidden = !waiting || !view.winner;
  byId("decline-rematch").hidden = !asking;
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

export class Showdown {
  #fans = { you: new Fan(byId("shown-you")), opponent: new Fan(byId("shown-opponent")) };
  #checked = "";

  /** @param {State} state @param {View} view */
  draw(state, view) {
    const { result } = view;
    const { laidOff } = state;
    const open = isOver(view) && laidOff !== null;
    byId("table").classList.toggle("over", open);
    drawMoment(state.moment);
    if (!open) {
      for (const fan of Object.values(this.#fans)) fan.show([]);
      return;
    }
    for (const [side, who] of sides(view)) {
      // A hand that was resigned is not laid down.
      const fan = this.#fans[side];
      if (result) drawHand(fan, view, result, who, laidOff);
      else fan.show(who === "you" ? arrange(view.hand, view.arrangement.melds, "melds") : []);
      const unshown = who === "you" ? "" : "cards not shown";
      setText(byId(`count-${side}`), result ? caption(result, who) : unshown);
      byId(`shown-${side}`).classList.toggle("knocker", who === result?.knocker);
    }
    drawVerdict(state, view);
    drawOnward(state, view);
    this.#checkDeal(view);
  }

  /** @param {View} view */
  async #checkDeal(view) {
    if (this.#checked === handKey(view)) return;
    this.#checked = handKey(view);
    const link = byId("deal-check");
    setAttributes(link, { hidden: true });
    if (!view.result?.proof) return;
    // If the checker cannot be fetched now, the link still leads to the page that runs it.
    const checker = await import("../../common/fair/check.js").catch(() => null);
    if (this.#checked !== handKey(view)) return;
    const { status, text } = checker?.checkDeal(view) ?? { status: "unknown", text: "" };
    setText(link, VERDICTS[status]);
    const href = `/deals?match=${view.id}&hand=${view.hand_number}`;
    setAttributes(link, { hidden: false, href, title: text, "data-status": status });
  }
}
