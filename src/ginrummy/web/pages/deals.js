/** One hand's deal check, step by step, and its deck. */

import "./frame.js";
import { ApiError } from "../common/api.js";
import { cardElement } from "../common/cards.js";
import { el } from "../common/dom.js";
import { checkHand } from "../fair/check.js";
import { dealOut } from "../fair/trace.js";
import { chosenHand, chosenMatch, handLink, handPicker, otherSeatButton } from "./finished.js";
import { emptyState, get, matchPath, showContent } from "./requests.js";

/**
 * @typedef {import("../fair/trace.js").Who} Who
 * @typedef {import("../fair/check.js").FinishedHand} FinishedHand
 * @typedef {object} ExportedHand
 * @property {number} number
 * @property {string | null} seed
 * @property {string} commitment
 * @property {string} nonce
 * @property {string[]} deck
 * @property {Who} dealer
 * @property {{who: Who, move: string}[]} moves
 * @property {{hands: Record<Who, string[]>}} result
 */

const TITLES = {
  passed: "This deal was fair",
  unknown: "This deal can be only partly checked",
  failed: "This deal failed its check",
};
const MARKS = { passed: ["✓", "Passed"], unknown: ["?", "Not known"], failed: ["✕", "Failed"] };
const NO_RECORD =
  "A browser can vouch only for what it saw. That is to be expected if this hand was dealt on " +
  "another device, or if this browser’s storage has been cleared since.";

/** @param {string} match @param {ExportedHand} hand @returns {FinishedHand} */
function fromExport(match, { number, seed, commitment, nonce, deck, dealer, moves, result }) {
  const events = moves.map(({ who, move }) => {
    const [action, card = null] = move.split(" ");
    return { who, action, card };
  });
  const proof = seed === null ? null : { seed, commitment, nonce, deck };
  return { match, number, dealer, events, proof, hands: result.hands };
}

/** @param {import("../fair/check.js").Step} step */
function checkItem({ name, status, text }) {
  const [sign, label] = MARKS[status];
  const mark = el("span", { class: "mark", role: "img", "aria-label": label }, sign);
  return el("li", { class: status }, mark, el("b", {}, name), el("span", {}, text));
}

/** @param {import("../fair/check.js").Proof} proof */
function numbers({ commitment, seed, nonce }) {
  const rows = Object.entries({ Commitment: commitment, Seed: seed, Nonce: nonce }).flatMap(
    ([name, value]) => [el("dt", {}, name), el("dd", {}, value ? el("code", {}, value) : "None")],
  );
  return el("details", {}, el("summary", {}, "The numbers"), el("dl", {}, ...rows));
}

/** @param {FinishedHand} hand */
function verdictPanel(hand) {
  const { status, text, steps } = checkHand(hand);
  const panel = el("section", { id: "verdict", class: `panel ${status}` });
  if (!hand.proof) {
    panel.append(el("h2", {}, "Nothing to check"), el("p", {}, text));
    return panel;
  }
  panel.append(el("h2", {}, TITLES[status]));
  if (status === "unknown") panel.append(el("p", {}, NO_RECORD));
  panel.append(el("ul", { class: "checks" }, ...steps.map(checkItem)), numbers(hand.proof));
  return panel;
}

/** @param {ExportedHand} hand */
function deckSpread({ deck, dealer, moves }) {
  const { hands, upcard, stock } = dealOut(deck, dealer);
  const drawers = moves.filter(({ move }) => move === "stock").map(({ who }) => who);

  /** @param {string} title @param {string[]} cards @param {string[]} [captions] */
  const row = (title, cards, captions = []) => {
    const items = cards.map((card, at) => el("li", {}, cardElement(card), captions[at]));
    return cards.length ? [el("h3", {}, title), el("ol", { class: "deck" }, ...items)] : [];
  };
  const dealt = [row("Dealt to you", hands.you), row("Dealt to the computer", hands.computer)];
  const names = drawers.map((who) => (who === "you" ? "You" : "Comp."));
  return el(
    "section",
    { id: "deck", class: "felt spread" },
    el("h2", {}, "The deck, from the top"),
    ...(dealer === "you" ? dealt.reverse() : dealt).flat(),
    ...row("The upcard", [upcard]),
    ...row("Drawn from the stock", stock.slice(0, drawers.length), names),
    ...row("Never drawn", stock.slice(drawers.length)),
  );
}

/** @param {string} match @param {number} number */
function furtherDoubts(match, number) {
  const message = el("p", { class: "message", role: "alert" });
  const download = { href: `${matchPath(match)}/export`, download: true };
  return el(
    "section",
    {},
    el("h2", {}, "Still in doubt?"),
    el(
      "p",
      {},
      "Take the computer’s cards and give it yours. That is practice: it does not count.",
    ),
    el(
      "p",
      { class: "actions" },
      otherSeatButton(match, number, message),
      el("a", { class: "button", href: handLink("/review", match, number) }, "Review this hand"),
      el("a", { class: "button", ...download }, "Download the match"),
    ),
    message,
  );
}

/** @param {string} match @returns {Promise<ExportedHand[]>} */
async function exportedHands(match) {
  try {
    return (await get(`${matchPath(match)}/export`)).hands;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    // Practice has no deal of its own, so go to the hand that it copies.
    const { practice } = await get(matchPath(match));
    location.replace(handLink("/deals", practice.match, practice.hand));
    return [];
  }
}

showContent(async () => {
  const match = await chosenMatch();
  const hands = match ? await exportedHands(match) : [];
  const hand = chosenHand(hands);
  if (!match || !hand) {
    return [
      emptyState("No deal to check yet", "A hand’s seed stays secret until the hand is over."),
    ];
  }
  return [
    handPicker(match, hands, hand.number),
    verdictPanel(fromExport(match, hand)),
    deckSpread(hand),
    furtherDoubts(match, hand.number),
  ];
});
