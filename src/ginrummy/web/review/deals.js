/** One hand's deal check, step by step, and its deck. */

import { ApiError } from "../common/api.js";
import { cardElement } from "../common/cards.js";
import { el } from "../common/dom.js";
import { checkHand } from "../common/fair/check.js";
import { noteRestore } from "../common/fair/record.js";
import { dealOut } from "../common/fair/trace.js";
import { matchLeft } from "../common/frame.js";
import { emptyState, get, matchPath, showContent } from "../common/requests.js";
import { mention, opponentIn, seatName } from "../common/seats.js";
import { ending } from "../common/words.js";
import {
  chosenHand,
  chosenMatch,
  handLink,
  handPicker,
  namedSheet,
  otherSeatButton,
} from "./finished.js";
import { sharedLink } from "./share.js";

/**
 * @typedef {import("../common/api-types.js").ExportedHand} ExportedHand
 * @typedef {import("../common/fair/check.js").FinishedHand} FinishedHand
 * @typedef {import("../common/seats.js").Named} Named
 */

const TITLES = {
  passed: "This deal was fair",
  unknown: "This deal can be only partly checked",
  restored: "This hand was dealt afresh after a restore",
  failed: "This deal failed its check",
};
const MARKS = { passed: ["✓", "Passed"], unknown: ["?", "Not known"], failed: ["✕", "Failed"] };
const NO_RECORD =
  "A browser can vouch only for what it saw. That is to be expected if this hand was dealt on " +
  "another device, or if this browser’s storage has been cleared since.";
const RESTORED =
  "The server went back on a deal that this browser had seen or been promised. An honest one does " +
  "that when its host restores a backup, and the hand that was played shows no fault. A browser " +
  "cannot prove that there was a restore, so distrust a host where it keeps happening.";
const WITH_A_FRIEND =
  "If neither of you runs this server, nobody could choose the deck. If one of you does, this " +
  "shows only that the deck did not change during the hand.";

/** @param {string} match @param {ExportedHand} hand @param {FinishedHand["host"]} host @returns {FinishedHand} */
function fromExport(match, hand, host) {
  const { number, seed, commitment, nonce, deck, dealer, moves, result } = hand;
  const events = moves.map(({ who, move }) => {
    const [action, card = null] = move.split(" ");
    return { who, action, card };
  });
  const proof = seed === null || commitment === null ? null : { seed, commitment, nonce, deck };
  return { match, number, dealer, host, events, proof, hands: result.hands };
}

/** @param {import("../common/fair/check.js").Step} step */
function checkItem({ name, status, text }) {
  const [sign, label] = MARKS[status];
  const mark = el("span", { class: "mark", role: "img", "aria-label": label }, sign);
  return el("li", { class: status }, mark, el("b", {}, name), el("span", {}, text));
}

/** @param {import("../common/fair/check.js").Proof} proof @param {FinishedHand} hand */
function numbers({ commitment, seed, nonce }, { host }) {
  const [first, second] = nonce.split("\n");
  const nonces = host ? { "Host’s nonce": first, "Guest’s nonce": second } : { Nonce: nonce };
  const rows = Object.entries({ Commitment: commitment, Seed: seed, ...nonces }).flatMap(
    ([name, value]) => [el("dt", {}, name), el("dd", {}, value ? el("code", {}, value) : "None")],
  );
  return el("details", {}, el("summary", {}, "The numbers"), el("dl", {}, ...rows));
}

/** Which hand is being checked. @param {string} match @param {Named & {name: string}} sheet @param {ExportedHand} hand */
function subject(match, sheet, { number, result }) {
  const left = matchLeft();
  const whose = left === match ? "the match at your table" : "not the match at your table";
  return el(
    "section",
    { id: "subject" },
    el("h2", {}, `Hand ${number} of ${sheet.name}`),
    el("p", {}, `${ending(result, sheet)}.`, left && ` This is ${whose}.`),
  );
}

/** @param {FinishedHand} hand */
function verdictPanel(hand) {
  const { status, text, steps } = checkHand(hand);
  const panel = el("section", { id: "verdict", class: `panel ${status}` });
  if (!hand.proof) {
    panel.append(el("h2", {}, "Nothing to check"), el("p", {}, text));
    return panel;
  }
  const withFriend = hand.host && status === "passed";
  panel.append(el("h2", {}, withFriend ? "This deal passed its check" : TITLES[status]));
  if (withFriend) panel.append(el("p", {}, WITH_A_FRIEND));
  if (status === "unknown") panel.append(el("p", {}, NO_RECORD));
  if (status === "restored") panel.append(el("p", {}, RESTORED));
  panel.append(el("ul", { class: "checks" }, ...steps.map(checkItem)), numbers(hand.proof, hand));
  return panel;
}

/** @param {Named} sheet @param {ExportedHand} hand */
function deckSpread(sheet, { deck, dealer, moves, result }) {
  const opponent = opponentIn(result.hands);
  const { hands, upcard, stock } = dealOut(deck, dealer, opponent);
  const drawers = moves.filter(({ move }) => move === "stock").map(({ who }) => who);

  /** @param {string} title @param {string[]} cards @param {string[]} [captions] */
  const row = (title, cards, captions = []) => {
    const items = cards.map((card, at) => el("li", {}, cardElement(card), captions[at]));
    return cards.length ? [el("h3", {}, title), el("ol", { class: "deck" }, ...items)] : [];
  };
  const dealt = /** @type {const} */ (["you", opponent]).map((who) =>
    row(`Dealt to ${mention(sheet, who)}`, hands[who]),
  );
  const names = drawers.map((who) => (who === "computer" ? "Comp." : seatName({}, who)));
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
      "Take the other hand, and give the computer yours. That is practice: it does not count.",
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

/** @param {string} match @returns {Promise<{hands: ExportedHand[], host?: FinishedHand["host"]}>} */
async function exported(match) {
  try {
    return await get(`${matchPath(match)}/export`);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    // Practice has no deal of its own, so go to the hand that it copies.
    const { practice } = await get(matchPath(match));
    const own = practice.match && handLink("/deals", practice.match, practice.hand);
    location.replace(own ?? sharedLink(practice.shared, match));
    return { hands: [] };
  }
}

showContent(async () => {
  const match = await chosenMatch();
  const { hands, host } = match ? await exported(match) : { hands: [] };
  const hand = chosenHand(hands);
  if (!match || !hand) {
    return [
      emptyState("No deal to check yet", "A hand’s seed stays secret until the hand is over."),
    ];
  }
  const [sheet, view] = await Promise.all([namedSheet(match), get(matchPath(match))]);
  noteRestore(view);
  return [
    subject(match, sheet, hand),
    handPicker(match, hands, hand.number),
    verdictPanel(fromExport(match, hand, host)),
    deckSpread(sheet, hand),
    furtherDoubts(match, hand.number),
  ];
});
