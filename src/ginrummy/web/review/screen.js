/** The review of a hand: its parts, kept on one position. */

import { ApiError } from "../common/api.js";
import { actions } from "../common/controls.js";
import { byId, setText } from "../common/dom.js";
import { ignoreDoubleTaps } from "../common/double-taps.js";
import { ignoreTaps } from "../common/pause.js";
import { get, inWords } from "../common/requests.js";
import { reviewBoard } from "./board.js";
import { chanceChart } from "./chart.js";
import { coachPanel } from "./coach.js";
import { message } from "./finished.js";
import { moveRecord } from "./moves.js";
import { showOptions } from "./notes.js";
import { stepper } from "./stepper.js";
import { decisionAt } from "./story.js";

/** @import { Advice } from "../common/api-types.js" */
/** @import { Child } from "../common/dom.js" */
/** @import { Moment, Review } from "./story.js" */

// Safari throws when a held key changes the address too often.
const ADDRESS_DELAY_MS = 250;

/** "#7" is a step, and "#7/try" asks for a move there. @param {Review} review @returns {Moment} */
function momentInAddress(review) {
  const [number, mode] = location.hash.slice(1).split("/");
  const asked = /^\d+$/.test(number) ? Number(number) : (review.costliest ?? 0);
  const step = Math.min(review.steps.length - 1, asked);
  return { step, trying: mode === "try" && Boolean(decisionAt(review, step)) };
}

/** @param {Moment} moment */
const addressOf = ({ step, trying }) => `#${step}${trying ? "/try" : ""}`;

/** Scroll no more than it takes to see the notes; past the top of the felt only for a question's answers. */
function bringIntoSight() {
  const rect = (/** @type {string} */ selector) =>
    (document.querySelector(selector) ?? byId("board")).getBoundingClientRect();
  const board = rect("#board");
  const ways = rect("#ways");
  // On a phone the notes are under the felt, and the row of ways lies across the foot of the screen.
  const stacked = ways.left < board.right;
  const floor = stacked ? ways.top : innerHeight;
  const hidden = (/** @type {string} */ part) => Math.max(board.bottom, rect(part).bottom) - floor;
  const forNotes = Math.min(board.top, Math.max(0, hidden("#notes")));
  const answers = "#notes .actions:not(:empty)";
  const asking = stacked && document.querySelector(answers);
  scrollBy(
    0,
    asking ? Math.max(forNotes, Math.min(rect(".middle").top, hidden(answers))) : forNotes,
  );
}

/** @param {Review} review @param {Child[]} elsewhere buttons that lead away */
export function reviewScreen(review, elsewhere) {
  /** Every move at the decisions asked about; null while it is fetched. @type {Map<number, Advice | null>} */
  const advices = new Map();
  let now = momentInAddress(review);
  let addressTimer = 0;

  /** @param {number} step */
  const go = (step) => show({ step });
  const node = byId("screen");
  const record = moveRecord(review, go);
  const parts = [
    reviewBoard(review, press),
    stepper(review, go),
    coachPanel(review, turnTo),
    chanceChart(review, go),
    record,
  ];

  /** @param {Moment} moment */
  function turnTo(moment) {
    if (moment.trying && !now.trying) {
      // The browser's Back button then leads back to the review.
      history.replaceState(null, "", addressOf(now));
      history.pushState(null, "", addressOf(moment));
    }
    show(moment);
    bringIntoSight();
    ignoreTaps();
  }

  /** @param {string} target */
  function press(target) {
    const again = target === now.pressed && !now.trying;
    show({ ...now, pressed: again ? undefined : target, tried: undefined, givenUp: false });
    bringIntoSight();
  }

  /** @param {number} step */
  async function fetchAdvice(step) {
    advices.set(step, null);
    try {
      advices.set(step, await get(`${review.path}/steps/${step}`));
      show(now);
      if (now.pressed) bringIntoSight();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      advices.delete(step);
      setText(byId("problem"), inWords(error));
    }
  }

  /** @param {Moment} moment */
  function show(moment) {
    now = moment;
    const { step, pressed, trying } = now;
    const advice = advices.get(step) ?? undefined;
    node.classList.toggle("trying", Boolean(trying));
    for (const showPart of parts) showPart(now, advice);
    showOptions(review, step, advice);

    const needed = () => decisionAt(review, step) && !advices.has(step);
    if ((pressed || trying) && needed()) fetchAdvice(step);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
      history.replaceState(null, "", addressOf(now));
      if (node.querySelector("#options > [open]") && needed()) fetchAdvice(step);
    }, ADDRESS_DELAY_MS);
  }

  // On a phone the list and the chart are below the cards, so a tap on them brings those back.
  for (const id of ["moves", "chart"]) {
    byId(id).addEventListener("click", ({ detail }) => detail && bringIntoSight());
  }
  for (const fold of byId("options").children) fold.addEventListener("toggle", () => show(now));
  byId("elsewhere").append(actions(...elsewhere), message);
  node.hidden = false;
  addEventListener("hashchange", () => show(momentInAddress(review)));
  ignoreDoubleTaps();
  show(now);
  // The caller has yet to lay out the page.
  setTimeout(() => {
    record(now);
    bringIntoSight();
  });
  return node;
}
