/** One position of a hand, with both players' cards face up. */

import { cardBack, cardElement, withChips } from "../../common/cards.js";
import { el } from "../../common/dom.js";
import { HAND_SIZE } from "../../fair/trace.js";
import { laidOut } from "../hands.js";
import { NAMES, signed } from "../words.js";
import { gradeMark } from "./notes.js";
import { cardsOf, decisionAt, deed, eventBefore } from "./story.js";

/** @typedef {import("./story.js").Review} Review */

/**
 * A card, with a mark if it is what the player chose or should have chosen.
 * @param {HTMLElement} card
 * @param {string[]} moves those that this card stands for
 * @param {import("./story.js").Decision | undefined} decision
 */
function slot(card, moves, decision) {
  const node = el("span", { class: "slot" }, card);
  if (decision && moves.includes(decision.played)) node.append(gradeMark(decision.grade));
  else if (decision && moves.includes(decision.best)) node.append(gradeMark("best"));
  return node;
}

/** @param {Review} review @param {number} step @param {import("./story.js").Who} who */
function seat(review, step, who) {
  const { result, steps } = review;
  const over = step === steps.length - 1;
  const hand = (over ? result.arrangements : steps[step].hands)[who];
  const layoffs = over && who !== result.knocker ? result.layoffs.map(({ card }) => card) : [];
  const [event, decision] = [eventBefore(review, step), decisionAt(review, step)];

  /** @param {string} card */
  function face(card) {
    const node = slot(cardElement(card), [`discard ${card}`, `knock ${card}`], decision);
    node.classList.toggle("drawn", card === event?.card);
    return node;
  }

  const title = el("p", { class: "seat-name" }, el("b", {}, NAMES[who]));
  const count = cardsOf(hand).length + layoffs.length;
  title.append(` deadwood ${hand.deadwood}${count > HAND_SIZE ? " before discarding" : ""}`);
  const cards = laidOut(hand, { face, layoffs });
  cards.style.setProperty("--cards", `${count}`);
  cards.style.setProperty("--groups", `${cards.childElementCount}`);
  return el("div", { id: `seat-${who}`, class: "seat" }, title, cards);
}

/** @param {Review} review @param {number} step */
function middle(review, step) {
  const { stock, pile_top: top, luck } = review.steps[step];
  const [event, decision] = [eventBefore(review, step), decisionAt(review, step)];
  const pile = top ? cardElement(top) : el("span", { class: "card no-card" });
  const latest = event ? `${NAMES[event.who]} ${deed(event)}` : "The deal";
  return el(
    "div",
    { class: "middle" },
    el(
      "div",
      { class: "hand" },
      el("p", {}, slot(cardBack(), ["stock"], decision), `Stock ${stock}`),
      el("p", {}, slot(pile, ["take"], decision), "Pile"),
    ),
    el(
      "p",
      { id: "latest" },
      el("span", {}, ...withChips(latest)),
      luck ? el("span", { class: "note" }, ` Luck for you ${signed(luck, 1)}`) : null,
    ),
  );
}

/** @param {Review} review @param {number} step */
export const boardContent = (review, step) => [
  seat(review, step, "computer"),
  middle(review, step),
  seat(review, step, "you"),
];
