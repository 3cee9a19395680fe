/** A rating, and a decision worth seeing again, in words. For the progress page and the summary. */

import { cardChip, cardLabel, withChips } from "./cards.js";
import { capitalise, el } from "./dom.js";

/** @import { Rating, Slip } from "./api-types.js" */

const ALIKE = 40; // rating points from a level, within which one plays like it
const NUMBERS = "no one two three four five six seven eight nine ten".split(" ");

/** @param {number} share of matches, at most a half */
function howOften(share) {
  if (share > 0.45) return "about half your matches";
  if (share > 0.365) return "about two matches in five";
  if (share < 0.01) return "hardly any match";
  const rarity = 1 / share;
  const rounded = rarity < 11 ? Math.round(rarity) : 5 * Math.round(rarity / 5);
  return `about one match in ${NUMBERS[rounded] ?? rounded}`;
}

/** @param {number} value @param {Record<string, number>} levels each one's rating, weakest first */
function likeness(value, levels) {
  const names = Object.keys(levels);
  /** @param {string} name */
  const distance = (name) => Math.abs(levels[name] - value);
  const [nearest] = [...names].sort((a, b) => distance(a) - distance(b));
  if (distance(nearest) <= ALIKE) return `You play like ${capitalise(nearest)}`;
  const above = names.findIndex((name) => levels[name] > value);
  if (!above) return `You are working up to ${capitalise(nearest)}`;
  return `You play between ${capitalise(names[above - 1])} and ${capitalise(names[above])}`;
}

/** @param {Rating} rating @param {Record<string, number>} levels */
export const meaning = ({ value, against_expert: share }, levels) =>
  `${likeness(value, levels)}, and would win ${howOften(share)} against Expert.`;

/** @param {number} decisions */
export const stillNeeded = (decisions) =>
  `Your rating appears after ${decisions} more ${decisions === 1 ? "decision" : "decisions"} made without help.`;

/** @param {Slip} slip */
function deed({ played, pile_top: top }) {
  const [word, card] = played.split(" ");
  if (card) return `You threw ${cardLabel(card)}${word === "knock" ? " and knocked" : ""}`;
  const offered = cardLabel(top ?? "");
  if (word === "take") return `You took ${offered}`;
  return word === "pass" ? `You passed ${offered}` : `You left ${offered} on the pile`;
}

/** The cards held and the move made. The better move is left for the review to ask. @param {Slip} slip */
export function slipFigure(slip) {
  const { melds, unmelded } = slip.cards;
  const groups = [...melds, unmelded].filter((cards) => cards.length);
  const step = `/review?match=${encodeURIComponent(slip.match)}&hand=${slip.hand}#${slip.step}`;
  // Of two draws, the better one is no riddle.
  const [href, text] = slip.played.includes(" ")
    ? [`${step}/try`, "Find the better move"]
    : [step, "See why"];
  return el(
    "div",
    { class: "slip" },
    el(
      "p",
      { class: "slip-cards" },
      ...groups.map((cards) => el("span", {}, ...cards.map(cardChip))),
    ),
    el(
      "p",
      {},
      ...withChips(`${deed(slip)}, which cost ${slip.loss.toFixed(1)} points. `),
      el("a", { href }, text),
    ),
  );
}
