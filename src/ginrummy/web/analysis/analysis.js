/** The analysis board and hand calculator. The server reads the cards and does all the thinking. */

import "../common/frame.js";
import { ApiError } from "../common/api.js";
import { cardLabel } from "../common/cards.js";
import { byId, setText } from "../common/dom.js";
import { inWords, query } from "../common/requests.js";
import { analysisRequest, encoded, readAddress } from "./address.js";
import { lacking, showAnswer } from "./answer.js";
import { contextOf, houseOf, setupForm } from "./form.js";
import { PLACES, placeOf } from "./picker.js";

/** @import { Setup } from "./address.js" */
/** @import { Place, Placed } from "./picker.js" */

// Taps come in runs, and Safari throws when the address changes too often.
const TAP_DELAY_MS = 300;
/** A change to any of these makes a known order of play untrue. */
const ORDERED_PARTS = [...PLACES, "upcard", "taken", "dealer", "stock"];

/** @type {Setup} */
let setup = {};
/** The latest reading of each field of cards. @type {Map<Place, {text: string, cards: Promise<string[]>}>} */
const readings = new Map();
let taps = Promise.resolve();
let timer = 0;
let wantsToSee = false;

/** @param {Place} place */
function read(place) {
  const text = setup[place]?.trim() ?? "";
  const known = readings.get(place);
  if (known?.text === text) return known.cards;
  const answer = text ? query("/api/cards", { text }) : Promise.resolve({ cards: [] });
  const cards = answer.then((found) => found.cards);
  readings.set(place, { text, cards });
  cards.catch(() => readings.delete(place));
  return cards;
}

/** A field that cannot be read counts as empty, and gives the `error`. */
async function readAll() {
  const results = await Promise.allSettled(PLACES.map(read));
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

/** Show all that can be said of the setup, unless it changes meanwhile. */
async function analyse() {
  const asked = setup;
  const stale = () => asked !== setup;
  /** @type {import("./answer.js").Answer | null} */
  let answer = null;
  let problem = "";
  history.replaceState(null, "", `#${encoded(setup)}`);
  try {
    const { placed, bad, error } = await readAll();
    if (stale()) return;
    form.showRead(placed, setup, bad);
    if (error) throw error;
    if (placed.cards.length) {
      const calculation = await query("/api/melds", { text: placed.cards.join(" ") });
      if (stale()) return;
      const stock = setup.stock ? Number(setup.stock) : undefined;
      answer = { placed, calculation, stock, context: contextOf(setup, placed.pickups) };
      showAnswer(answer);
    }
    if (answer && !lacking(placed)) {
      answer.advice = await query("/api/analysis", analysisRequest(setup, houseOf(setup)));
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = inWords(error);
    if (error.status === 422) answer = null; // an impossible position is not drawn
  }
  if (stale()) return;
  showAnswer(answer);
  setText(byId("problem"), problem);
  byId("answer").removeAttribute("aria-busy");
  if (wantsToSee) bringIntoSight(Boolean(problem) || !answer);
  wantsToSee = false;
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
  const differs = (/** @type {string} */ key) =>
    key in changes && changes[key] !== (setup[key] ?? "");
  const play = ORDERED_PARTS.some(differs) ? "" : setup.play;
  enter({ ...setup, ...changes, play }, delay);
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
    readings.set(where, { text, cards: Promise.resolve(cards) });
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
    wantsToSee = true;
  },
  pick: (card, place) => {
    taps = taps.then(() => pick(card, place));
  },
});
byId("fields").removeAttribute("disabled");
byId("clear").addEventListener("click", () => enter({}));
addEventListener("hashchange", () => {
  wantsToSee = true;
  enter(readAddress());
});
enter(readAddress());
wantsToSee = Boolean(setup.cards);
