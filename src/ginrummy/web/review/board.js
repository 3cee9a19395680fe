/** One position of a hand: with both players' cards face up, or only as the player saw it. */

import { Board } from "../board/board.js";
import { laidDown } from "../board/order.js";
import { cardChip } from "../common/cards.js";
import { byId, el, setText } from "../common/dom.js";
import { HAND_SIZE } from "../common/fair/trace.js";
import { _, inParts } from "../common/language.js";
import { placeOf } from "../common/moves.js";
import { scoreboard } from "../common/scoreboard.js";
import { seatName, sideOf } from "../common/seats.js";
import { gradeMark } from "./notes.js";
import { decisionAt, eventBefore, otherSeat, shortName, told } from "./story.js";

/** @import { Who } from "../common/seats.js" */
/** @import { Moment, Review } from "./story.js" */

const ignore = () => {};

/** @param {Review} review @param {Who} who */
const nameOf = (review, who) => (who === "you" ? shortName(review, who) : seatName(review, who));

/** @param {Review} review */
function scoreBefore(review) {
  const { number, games_before: games, house } = review;
  const [you, they] = [nameOf(review, "you"), nameOf(review, otherSeat(review))];
  return scoreboard(_("Before hand {number}", { number }), [you, they], games, house.target);
}

/** @param {Review} review @param {Who} who @param {HTMLElement} aside */
function seat(review, who, aside) {
  const { result, steps } = review;
  const [count, cards] = [el("span"), el("div")];
  const name = nameOf(review, who);
  const title = el("p", { class: "seat-name" }, el("b", {}, name), " ", count, " ", aside);

  /** Caption the hand, and give its cards. @param {number} step */
  function at(step, hidden = false) {
    const over = step === steps.length - 1;
    const { hands, pickups } = steps[step];
    const { melds, unmelded, deadwood } = sideOf(over ? result.arrangements : hands, who);
    const drawn = !over && melds.flat().length + unmelded.length > HAND_SIZE;
    const known = pickups.length ? _("picked up") : _("hand hidden");
    const held = drawn ? _("to discard") : _("deadwood {deadwood}", { deadwood });
    setText(count, hidden ? known : held);
    if (hidden) return laidDown([], pickups, { cards: [], label: "" });
    const layoffs = over && who !== result.knocker ? result.layoffs.map(({ card }) => card) : [];
    return laidDown(melds, unmelded, { cards: layoffs, label: _("Laid off") });
  }
  return { node: el("div", { id: `seat-${who}`, class: "seat" }, title, cards), cards, at };
}

/** @param {Review} review @param {number} step */
function buriedIn({ steps }, step) {
  const events = steps.slice(0, step + 1).map(({ event }) => event);
  const cards = steps[step].pile.slice(0, -1).flatMap((card) => {
    const thrown = events.findLast((event) => event?.action === "discard" && event.card === card);
    return [" ", thrown && thrown.who !== "you" ? el("u", {}, cardChip(card)) : cardChip(card)];
  });
  if (!cards.length) return [];
  return inParts(_("Buried (opponent’s underlined): {cards}"), { cards: cards.slice(1) }).flat();
}

/** @param {Review} review */
function terms({ knock_limit: limit, multiplier }) {
  const doubled = multiplier > 1 && el("span", { class: "tag" }, `×${multiplier}`);
  const words = limit ? _("Limit {limit}", { limit }) : _("Gin only");
  return el("span", { id: "terms" }, words, " ", doubled);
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
  byId("board").append(scoreBefore(review), theirs.node, middle, yours.node);

  /** @param {Moment} moment */
  return function show({ step, pressed, trying = false }) {
    const position = review.steps[step];
    const [event, decision] = [eventBefore(review, step), decisionAt(review, step)];
    const passes = step === 0 || (step === 1 && event?.action === "pass");
    const graded = decision && {
      [placeOf(decision.best)]: gradeMark("best"),
      [placeOf(decision.played)]: gradeMark(decision.grade),
    };
    board.show({
      hand: yours.at(step),
      opponent: theirs.at(step, trying),
      stock: position.stock,
      pile: position.pile,
      lifted: trying ? pressed : (pressed ?? event?.card),
      marks: trying ? { [event?.card ?? ""]: _("New") } : graded,
      looks: {
        stock: { label: passes && decision ? _("Pass") : _("Stock"), ready: pressed === "stock" },
        pile: { ready: pressed === "pile" },
      },
      frozen: true,
    });
    buried.replaceChildren(...buriedIn(review, step));
    latest.hidden = step === review.steps.length - 1; // the coach tells how it ended
    latest.replaceChildren(...(event ? told(review, event) : [_("The deal")]));
  };
}
