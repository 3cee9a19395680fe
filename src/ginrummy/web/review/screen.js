/** The review of a hand: its parts, kept on one position. */

import { ApiError } from "../common/api.js";
import { el, setText } from "../common/dom.js";
import { ignoreDoubleTaps } from "../common/double-taps.js";
import { _ } from "../common/language.js";
import { placeOf } from "../common/moves.js";
import { get, inWords } from "../common/requests.js";
import { reviewBoard } from "./board.js";
import { chanceChart } from "./chart.js";
import { coachPanel } from "./coach.js";
import { moveRecord } from "./moves.js";
import { optionsPanel } from "./options.js";
import { ignoreTapsForAMoment } from "./pause.js";
import { stepper } from "./stepper.js";
import { decisionAt } from "./story.js";

/** @import { Advice, ReviewedHand } from "../common/api-types.js" */
/** @import { Review } from "./story.js" */

/**
 * What the page around the review provides.
 * @typedef {object} Setting
 * @property {string} path of the hand in the API
 * @property {Pick<ReviewedHand, "number" | "chances">[]} hands for the chart, this one among them
 * @property {(hand: number) => string} linkTo the review of one of those
 * @property {(step: number, message: HTMLElement) => void} [playOn] at the table
 * @property {Node[]} elsewhere buttons that lead away
 *
 * What is on show.
 * @typedef {object} Moment
 * @property {number} step
 * @property {string} [pressed] a card, "pile" or "stock"
 * @property {boolean} [trying] the player is asked for a move, and shown only what they saw then
 * @property {string} [tried] their answer
 * @property {boolean} [givenUp]
 */

// Safari throws when a held key changes the address too often.
const ADDRESS_DELAY_MS = 250;
const METHOD = _(
  "Moves are judged only by what you could see at the time. Luck is how much better or worse the cards came than on average. Both are in points. The chance of winning is as it looked from your seat; against the computer it allows for the level, and for how well you have played.",
);

/** "#7" is a step, and "#7/try" asks for a move there. @param {Review} review @returns {Moment} */
function momentInAddress(review) {
  const [number, mode] = location.hash.slice(1).split("/");
  const asked = /^\d+$/.test(number) ? Number(number) : (review.costliest ?? 0);
  const step = Math.min(review.steps.length - 1, asked);
  return { step, trying: mode === "try" && Boolean(decisionAt(review, step)) };
}

/** @param {Moment} moment */
const addressOf = ({ step, trying }) => `#${step}${trying ? "/try" : ""}`;

/** Scroll no more than it takes to see the verdict, and never past the top of the cards. */
function bringIntoSight(/** @type {Element} */ cards, /** @type {Element} */ verdict) {
  const { top, bottom } = cards.getBoundingClientRect();
  const hidden = Math.max(bottom, verdict.getBoundingClientRect().bottom) - innerHeight;
  scrollBy(0, Math.min(top, Math.max(0, hidden)));
}

/** @param {Review} review @param {Setting} setting */
export function reviewScreen(review, setting) {
  /** Every move at the decisions asked about; null while it is fetched. @type {Map<number, Advice | null>} */
  const advices = new Map();
  let now = momentInAddress(review);
  let addressTimer = 0;

  /** @param {number} step */
  const go = (step) => show({ step });
  const board = reviewBoard(review, press);
  const steps = stepper(review, go);
  const record = moveRecord(review, go);
  const options = optionsPanel(review, () => show(now));
  const coach = coachPanel(review, setting, (moment) => {
    if (moment.trying && !now.trying) {
      // The browser's Back button then leads back to the review.
      history.replaceState(null, "", addressOf(now));
      history.pushState(null, "", addressOf(moment));
    }
    show(moment);
    inSight();
    ignoreTapsForAMoment();
  });
  const chart = chanceChart(setting.hands, review, (hand, step) =>
    hand === review.number ? go(step) : location.assign(`${setting.linkTo(hand)}#${step}`),
  );
  const inSight = () => bringIntoSight(board.node, coach.notes);
  const node = el(
    "div",
    { class: "analysis" },
    ...[board, steps, coach, options, chart].map((part) => part.node),
    el("div", { id: "elsewhere" }, ...setting.elsewhere),
    record.node,
    el("p", { id: "method", class: "note" }, METHOD),
  );

  /** @param {string} target */
  function press(target) {
    const again = target === now.pressed && !now.trying;
    show({ ...now, pressed: again ? undefined : target, tried: undefined, givenUp: false });
    inSight();
  }

  /** @param {number} step */
  async function fetchAdvice(step) {
    advices.set(step, null);
    try {
      advices.set(step, await get(`${setting.path}/steps/${step}`));
      show(now);
      if (now.pressed) inSight();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      advices.delete(step);
      setText(coach.message, inWords(error));
    }
  }

  /** @param {Moment} moment */
  function show(moment) {
    now = moment;
    const { step, pressed, trying } = now;
    const advice = advices.get(step) ?? undefined;
    // A card that stands for one move is an answer in itself.
    const meant = advice?.options.filter(({ move }) => placeOf(move) === pressed) ?? [];
    if (trying && !now.tried && meant.length === 1) now.tried = meant[0].move;
    node.classList.toggle("trying", Boolean(trying));
    for (const part of [board, steps, coach, options, chart, record]) part.show(now, advice);

    const needed = () => decisionAt(review, step) && !advices.has(step);
    if ((pressed || trying) && needed()) fetchAdvice(step);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
      history.replaceState(null, "", addressOf(now));
      if (options.isOpen() && needed()) fetchAdvice(step);
    }, ADDRESS_DELAY_MS);
  }

  // On a phone the list and the chart are below the cards, so a tap on them brings those back.
  for (const part of [record.list, chart.node]) {
    part.addEventListener("click", (click) => /** @type {UIEvent} */ (click).detail && inSight());
  }
  addEventListener("hashchange", () => show(momentInAddress(review)));
  ignoreDoubleTaps();
  show(now);
  // The caller has yet to put the node in the page.
  setTimeout(() => {
    record.show(now);
    inSight();
  });
  return node;
}
