/** One position of a hand: with both players' cards face up, or only as the player saw it. */

import { Board } from "../board/board.js";
import { laidDown } from "../board/order.js";
import { cardChip, withChips } from "../common/cards.js";
import { el, setText } from "../common/dom.js";
import { HAND_SIZE } from "../common/fair/trace.js";
import { placeOf } from "../common/moves.js";
import { seatName, sideOf } from "../common/seats.js";
import { gradeMark } from "./notes.js";
import { decisionAt, deed, eventBefore, otherSeat, shortName } from "./story.js";

/** @import { Moment } from "./screen.js" */
/** @import { Decision, Review, Who } from "./story.js" */

const NO_LAYOFFS = { cards: [], label: "" };
const ignore = () => {};

/** What the player chose, and what they should have. @param {Decision | undefined} decision */
function marksOf(decision) {
  if (!decision) return {};
  return {
    [placeOf(decision.best)]: gradeMark("best"),
    [placeOf(decision.played)]: gradeMark(decision.grade),
  };
}

/** @param {Review} review @param {Who} who @param {HTMLElement} aside */
function seat(review, who, aside) {
  const { result, steps } = review;
  const [count, cards] = [el("span"), el("div")];
  const title = el(
    "p",
    { class: "seat-name" },
    el("b", {}, who === "you" ? shortName(review, who) : seatName(review, who)),
    " ",
    count,
    " ",
    aside,
  );

  /** Caption the hand, and give its cards. @param {number} step */
  function at(step, hidden = false) {
    const over = step === steps.length - 1;
    const { melds, unmelded, deadwood } = sideOf(
      over ? result.arrangements : steps[step].hands,
      who,
    );
    const { pickups } = steps[step];
    const drawn = !over && melds.flat().length + unmelded.length > HAND_SIZE;
    const known = pickups.length ? "picked up" : "hand hidden";
    setText(count, (hidden && known) || (drawn ? "to discard" : `deadwood ${deadwood}`));
    if (hidden) return laidDown([], pickups, NO_LAYOFFS);
    const layoffs = over && who !== result.knocker ? result.layoffs.map(({ card }) => card) : [];
    return laidDown(melds, unmelded, { cards: layoffs, label: "Laid off" });
  }
  return { node: el("div", { id: `seat-${who}`, class: "seat" }, title, cards), cards, at };
}

/** @param {Review} review @param {number} step */
function buriedIn({ steps }, step) {
  const events = steps.slice(0, step + 1).map(({ event }) => event);
  const chips = steps[step].pile.slice(0, -1).flatMap((card) => {
    const thrown = events.findLast((event) => event?.action === "discard" && event.card === card);
    return [" ", thrown && thrown.who !== "you" ? el("u", {}, cardChip(card)) : cardChip(card)];
  });
  return chips.length ? ["Buried (opponent’s underlined):", ...chips] : ["No buried discards"];
}

/** @param {Review} review */
function terms({ knock_limit: limit, multiplier }) {
  const doubled = multiplier > 1 && el("span", { class: "tag" }, `×${multiplier}`);
  return el("span", { id: "terms" }, limit ? `Limit ${limit} ` : "Gin only ", doubled);
}

/** @param {Review} review @param {(target: string) => void} press a card, "pile" or "stock" */
export function reviewBoard(review, press) {
  const latest = el("span", { id: "latest" });
  const yours = seat(review, "you", latest);
  const theirs = seat(review, otherSeat(review), terms(review));
  const [stock, pile] = [el("button", { type: "button" }), el("button", { type: "button" })];
  const board = new Board(
    { hand: yours.cards, opponent: theirs.cards, stock, pile },
    { pressCard: press, pressPile: press, draw: ignore, discard: ignore, reorder: ignore },
  );
  const buried = el("p", { id: "buried" });
  // The last pile is the longest. Unseen, it keeps the board one height throughout.
  const room = el("p", { class: "room" }, ...buriedIn(review, review.steps.length - 1));
  const middle = el("div", { class: "middle" }, stock, pile, buried, room);
  const attributes = { id: "board", class: "felt", "aria-label": "The cards" };

  /** @param {Moment} moment */
  function show({ step, pressed, trying = false }) {
    const position = review.steps[step];
    const [event, decision] = [eventBefore(review, step), decisionAt(review, step)];
    const atTheOpening = review.steps.slice(1, step + 1).every((s) => s.event?.action === "pass");
    const passes = atTheOpening && step < 2;
    board.show({
      hand: yours.at(step),
      opponent: theirs.at(step, trying),
      stock: position.stock,
      pile: position.pile,
      lifted: trying ? pressed : (pressed ?? event?.card),
      marks: trying ? { [event?.card ?? ""]: "New" } : marksOf(decision),
      looks: {
        stock: { label: passes && decision ? "Pass" : "Stock", ready: pressed === "stock" },
        pile: { ready: pressed === "pile" },
      },
      frozen: true,
    });
    buried.replaceChildren(...buriedIn(review, step));
    latest.hidden = step === review.steps.length - 1; // the coach tells how it ended
    latest.replaceChildren(
      ...withChips(event ? `${shortName(review, event.who)} ${deed(event)}` : "The deal"),
    );
  }
  return { node: el("section", attributes, theirs.node, middle, yours.node), show };
}
