/** The review of a finished hand: fetches it, and keeps its parts on one position. */

import "./frame.js";
import { byId, el, setText } from "../common/dom.js";
import {
  chosenHand,
  chosenMatch,
  handLink,
  handPicker,
  otherSeatButton,
  practise,
} from "./finished.js";
import { emptyState, get, matchPath, showContent } from "./requests.js";
import { boardContent } from "./review/board.js";
import { chanceChart } from "./review/chart.js";
import { moveList } from "./review/moves.js";
import { notesContent } from "./review/notes.js";
import { stepper } from "./review/stepper.js";
import { matchName, signed } from "./words.js";

/** @typedef {import("./review/story.js").Review} Review */

// Safari throws when a held key changes the address too often.
const ADDRESS_DELAY_MS = 250;

/** @param {Review} review @param {number} number */
function tally({ luck, mistakes }, number) {
  const figures = `luck ${signed(luck)}, mistakes ${signed(-Math.abs(mistakes))}`;
  return el("h2", {}, `Hand ${number} `, el("span", { class: "note" }, figures));
}

/** @param {string} match @param {number} number */
function elsewhere(match, number) {
  const message = el("p", { class: "message", role: "alert" });
  return el(
    "section",
    { id: "elsewhere" },
    el(
      "p",
      { class: "note" },
      "Moves are judged only by what you could see at the time. Luck is how much better or worse " +
        "the cards came than on average. Both are in points. The chance of winning is as it looked " +
        "from your seat, between evenly matched players.",
    ),
    el(
      "p",
      { class: "actions" },
      otherSeatButton(match, number, message),
      el("a", { class: "button", href: handLink("/deals", match, number) }, "Check this deal"),
    ),
    message,
  );
}

/**
 * @param {string} match @param {import("./review/chart.js").HandChances[]} hands
 * @param {number} number @param {Review} review
 */
function analysis(match, hands, number, review) {
  const last = review.steps.length - 1;
  const following = hands.find((hand) => hand.number > number)?.number;
  const board = el("section", { id: "board", class: "felt spread", "aria-label": "The cards" });
  const notes = el("div", { id: "notes", "aria-live": "polite", "aria-atomic": "true" });
  const message = el("p", { class: "message", role: "alert" });
  const retry = el("button", { class: "button primary", type: "button" }, "Try again from here");
  const onward = el("a", { class: "button primary" }, "Next hand");
  onward.href = handLink("/review", match, following);

  const steps = stepper(review, go);
  const moves = moveList(review, go);
  const chart = chanceChart(hands, number, review, (hand, step) =>
    hand === number ? go(step) : location.assign(`${handLink("/review", match, hand)}#${step}`),
  );
  let current = 0;
  let addressTimer = 0;

  /** @param {number} step */
  function go(step) {
    current = step;
    board.replaceChildren(...boardContent(review, step));
    notes.replaceChildren(...notesContent(review, step));
    for (const part of [steps, moves, chart]) part.show(step);
    if (step === last && document.activeElement === retry)
      steps.node.querySelector("button")?.focus();
    retry.hidden = step === last;
    onward.hidden = step < last || !following;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", `#${step}`), ADDRESS_DELAY_MS);
  }

  function followAddress() {
    const asked = Number.parseInt(location.hash.slice(1), 10) || 0;
    go(Math.min(last, Math.max(0, asked)));
  }

  retry.addEventListener("click", () =>
    practise(match, number, { step: current, swap: false }, message),
  );
  // On a phone the list and the chart are below the cards, so a tap on them brings those back.
  for (const { node } of [moves, chart]) {
    node.addEventListener("click", ({ detail: taps }) => {
      if (taps) board.scrollIntoView({ block: "nearest" });
    });
  }
  addEventListener("hashchange", followAddress);
  followAddress();

  return el(
    "div",
    { class: "analysis" },
    board,
    steps.node,
    el("section", { id: "coach", class: "panel" }, notes, el("p", {}, retry, onward), message),
    chart.node,
    el("section", { id: "record", class: "panel" }, tally(review, number), moves.node),
    elsewhere(match, number),
  );
}

showContent(async () => {
  const match = await chosenMatch();
  /** @type {{rules: string, level: string, hands: {number: number}[]} | null} */
  const sheet = match ? await get(`${matchPath(match)}/sheet`) : null;
  const number = chosenHand(sheet?.hands ?? [])?.number;
  if (!match || !sheet || !number) {
    return [emptyState("Nothing to review yet", "A hand can be reviewed as soon as it is over.")];
  }
  const [{ practice }, whole, review] = await Promise.all([
    get(matchPath(match)),
    get(`${matchPath(match)}/review`),
    get(`${matchPath(match, number)}/review`),
  ]);
  document.title = `Review of hand ${number} · Gin Rummy`;
  setText(byId("title"), `Review: ${practice ? "a practice hand" : matchName(sheet)}`);
  byId("summary").append(el("span", { class: "tag" }, "Match"), " ", whole.summary);
  byId("heading").append(handPicker(match, sheet.hands, number));
  return [analysis(match, whole.hands, number, review)];
});
