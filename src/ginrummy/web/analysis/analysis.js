/** The analysis board and hand calculator. The server reads the cards and does all the thinking. */

import "../common/frame.js";
import { ApiError } from "../common/api.js";
import { cardLabel } from "../common/cards.js";
import { byId, setText } from "../common/dom.js";
import { HAND_SIZE } from "../common/fair/trace.js";
import { _ } from "../common/language.js";
import { inWords, query } from "../common/requests.js";
import { analysisRequest, encoded, readAddress } from "./address.js";
import { lacking, showAnswer } from "./answer.js";
import { houseOf, setupForm } from "./form.js";
import { leftovers, noticeOf } from "./leftovers.js";
import { PLACES, placeOf } from "./picker.js";

/** @import { Setup } from "./address.js" */
/** @import { Place, Placed } from "./picker.js" */

// Taps come in runs, and Safari throws when the address changes too often.
const TAP_DELAY_MS = 300;

/** @type {Setup} */
let setup = {};
/** The setup that is being edited: the address's, or the latest with a whole hand. @type {Setup} */
let earlier = {};
/** The cards in each text that has been read. @type {Map<string, Promise<string[]>>} */
const readings = new Map();
/** The parts that were dropped for this hand. @type {string[]} */
let dropped = [];
let taps = Promise.resolve();
let timer = 0;
let wantsToSee = false;
let submitted = false;

/** @param {string} text */
function read(text) {
  const known = readings.get(text);
  if (known) return known;
  const answer = text ? query("/api/cards", { text }) : Promise.resolve({ cards: [] });
  const cards = answer.then((found) => found.cards);
  readings.set(text, cards);
  cards.catch(() => readings.delete(text));
  return cards;
}

/** A field that cannot be read counts as empty, and gives the `error`. */
async function readAll(from = setup) {
  const results = await Promise.allSettled(PLACES.map((place) => read(from[place]?.trim() ?? "")));
  const [cards, pile, pickups] = results.map((one) => ("value" in one ? one.value : []));
  const bad = PLACES.filter((_, at) => results[at].status === "rejected");
  const error = results.find((one) => one.status === "rejected")?.reason;
  return { placed: /** @type {Placed} */ ({ cards, pile, pickups }), bad, error };
}

/** On a phone the answer is below the fields. @param {boolean} failed */
function bringIntoSight(failed) {
  const { top } = byId("answer").getBoundingClientRect();
  if (failed) byId("problem").scrollIntoView({ block: "nearest" });
  else if (top < 0 || top > innerHeight / 5) byId("answer").scrollIntoView();
}

/**
 * Take out of the setup what its edits have made untrue, and say so.
 * @param {Placed} placed @param {Placed} before the cards of the `earlier` setup
 */
function dropLeftovers(placed, before) {
  const folded = !byId("more").hasAttribute("open");
  const parts = leftovers({ setup: earlier, placed: before }, { setup, placed }, folded);
  for (const part of parts) delete setup[part];
  // The notice stays while the rest of the new position is typed.
  const stay = setup.cards === earlier.cards ? dropped : [];
  dropped = [...new Set([...stay, ...parts])].filter((part) => !setup[part]);
  setText(byId("dropped"), noticeOf(dropped));
  if (parts.includes("pickups")) placed.pickups = [];
  form.drop(parts);
  if (placed.cards.length >= HAND_SIZE) earlier = setup;
}

/** Show all that can be said of the setup, unless it changes meanwhile. */
async function analyse() {
  const asked = setup;
  const stale = () => asked !== setup;
  /** @type {import("./answer.js").Answer | null} */
  let answer = null;
  let problem = "";
  try {
    const [{ placed, bad, error }, before] = await Promise.all([readAll(), readAll(earlier)]);
    if (stale()) return;
    if (!error) dropLeftovers(placed, before.placed);
    history.replaceState(null, "", `#${encoded(setup)}`);
    form.showRead(placed, setup, bad);
    if (error) throw error;
    if (placed.cards.length) {
      const calculation = await query("/api/melds", { text: placed.cards.join(" ") });
      if (stale()) return;
      answer = { setup, placed, calculation };
      showAnswer(answer);
    } else if (submitted) {
      problem = _("Type or tap your cards first, or try an example below.");
    }
    if (answer && !lacking(placed)) {
      answer.advice = await query("/api/analysis", analysisRequest(setup, houseOf(setup)));
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = inWords(error);
    if (error.status === 422 && answer && wantsToSee && !stale()) form.unfold(setup);
    if (error.status === 422) answer = null; // an impossible position is not drawn
  }
  if (stale()) return;
  showAnswer(answer);
  setText(byId("problem"), problem);
  byId("answer").removeAttribute("aria-busy");
  if (wantsToSee) bringIntoSight(Boolean(problem) || !answer);
  wantsToSee = submitted = false;
}

/** @param {Setup} next */
function enter(next, delay = 0) {
  setup = next;
  form.show(setup);
  byId("answer").setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(analyse, delay);
}

/** @param {Setup} changes */
function change(changes, delay = 0) {
  enter({ ...setup, ...changes }, delay);
}

/** Begin afresh, with no edit to make anything of it untrue. @param {Setup} next */
function begin(next) {
  earlier = next;
  dropped = [];
  enter(next);
}

/** Put a card in a place, or take it out if it is there. @param {string} card @param {Place} place */
async function pick(card, place) {
  const { placed, error } = await readAll();
  // Writing a field anew would lose the text that could not be read.
  if (error) return byId("problem").scrollIntoView({ block: "nearest" });
  const from = placeOf(placed, card);
  /** @type {Setup} */
  const changes = {};
  for (const where of new Set([from ?? place, place])) {
    const cards =
      where === from ? placed[where].filter((c) => c !== card) : [...placed[where], card];
    const text = cards.map(cardLabel).join(" ");
    readings.set(text, Promise.resolve(cards));
    placed[where] = cards;
    changes[where] = text;
  }
  if (setup.taken === card) changes.taken = "";
  if (setup.upcard === card && from === place) changes.upcard = "";
  change(changes, TAP_DELAY_MS);
  form.showRead(placed, setup);
}

const form = setupForm({
  change,
  submit: () => {
    wantsToSee = submitted = true;
  },
  pick: (card, place) => {
    taps = taps.then(() => pick(card, place));
  },
});
byId("fields").removeAttribute("disabled");
byId("clear").addEventListener("click", () => begin({}));
addEventListener("hashchange", () => {
  wantsToSee = true;
  begin(readAddress());
});
begin(readAddress());
wantsToSee = Boolean(setup.cards);
