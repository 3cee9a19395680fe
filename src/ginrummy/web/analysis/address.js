/** A position as someone describes it: in the address, and as a request for its analysis. */

import { linkedTerms, TERM_NAMES } from "../common/terms.js";

/** @import { Event as HandEvent, House, PuzzlePosition } from "../common/api-types.js" */

/**
 * Every part is text, as it was typed, and the server says what is wrong with it.
 * - `cards`, `pile`, `pickups`, `upcard`, `taken`: cards
 * - `you`, `them`: the points in each game, with commas between
 * - `rules`: a preset; a term's own name changes that term
 * - `play`: the order of play, such as "yp.cp.ysQs.ydKc.ctKc.cd4h"
 * - `habits`: the opponent's counts from earlier hands, such as "hands2.turns15.gins1"
 * - `ask`: a move to set beside the best, such as "discard 8c"
 * - `dealer`, `level`, `stock`
 * @typedef {Record<string, string | undefined>} Setup
 */

/** @type {Record<string, string>} */
const SEATS = { y: "you", c: "computer" };
/** @type {Record<string, string>} */
const ACTIONS = { t: "take", p: "pass", s: "stock", d: "discard" };

/** @returns {Setup} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** As an address has them, without those that are empty. @param {Setup} parts */
export const encoded = (parts) =>
  `${new URLSearchParams(Object.entries(parts).flatMap(([key, text]) => (text ? [[key, text]] : [])))}`;

/** It names no card that the opponent drew from the stock. @param {HandEvent[]} events */
function writePlay(events) {
  const words = events.map(({ who, action, card }) => {
    const unnamed = action === "pass" || (action === "stock" && who !== "you");
    return (who === "you" ? "y" : "c") + action.charAt(0) + (unnamed ? "" : card);
  });
  return words.join(".");
}

/** @param {string} play */
const readPlay = (play) =>
  play.split(".").map((word) => ({
    who: SEATS[word.charAt(0)] ?? "",
    action: ACTIONS[word.charAt(1)] ?? "",
    card: word.slice(2) || null,
  }));

/** @param {string} text */
const readValue = (text) => (/^(0|[1-9]\d*|true|false|null)$/.test(text) ? JSON.parse(text) : text);

/** @param {string} text */
const readNumber = (text) => (/^\s*\d*\s*$/.test(text) ? Number(text) : text);

/** Nothing before the first hand is over. @param {Record<string, number>} habits */
const writeHabits = (habits) =>
  Object.entries(habits)
    .flatMap(([name, count]) => (count ? name + count : []))
    .join(".");

/** @param {Setup} setup */
export function habitsIn({ habits }) {
  const words = habits ? habits.split(".") : [];
  return Object.fromEntries(
    words.map((word) => [word.replace(/\d.*/, ""), readValue(word.replace(/^\D*/, ""))]),
  );
}

/** The terms that differ from the preset's. @param {Setup} setup */
export const changedTerms = (setup) =>
  Object.fromEntries(
    TERM_NAMES.flatMap((term) => (setup[term] ? [[term, readValue(setup[term])]] : [])),
  );

/**
 * The parts of a setup that give these rules, in place of any others.
 * @param {string} rules a preset, or "custom" @param {House} [house]
 * @returns {Setup}
 */
export function writeRules(rules, house) {
  const given = rules === "custom" && house ? linkedTerms(house) : [];
  const terms = TERM_NAMES.map((term) => [term, given.includes(term) ? `${house?.[term]}` : ""]);
  return { rules: rules === "standard" ? "" : rules, ...Object.fromEntries(terms) };
}

/**
 * @param {Pick<PuzzlePosition, "hand" | "pile" | "pickups" | "upcard" | "dealer" | "events" | "games" | "rules" | "house">} position
 * @param {{level?: string | null, habits?: Record<string, number>, ask?: string}} [known] beyond the position
 */
export function analysisLink(position, { level, habits = {}, ask } = {}) {
  const { hand, pile, pickups, upcard, dealer, events, games, rules, house } = position;
  const last = events.at(-1);
  const setup = {
    cards: hand.join(" "),
    pile: pile.join(" "),
    pickups: pickups.join(" "),
    upcard,
    taken: last?.action === "take" ? (last.card ?? "") : "",
    dealer,
    play: writePlay(events),
    you: games.map((game) => game.you).join(","),
    them: games.map((game) => game.computer).join(","),
    level: level && level !== "expert" ? level : "",
    habits: writeHabits(habits),
    ...writeRules(rules, house),
    ask,
  };
  return `/analysis#${encoded(setup)}`;
}

/** The score in each game. @param {Setup} setup @param {House} house */
export function gamesIn(setup, house) {
  const [yours, theirs] = [setup.you, setup.them].map((points) => (points ?? "").split(","));
  return (house.games === 3 ? [0, 1, 2] : [0]).map((game) => ({
    you: readNumber(yours[game] ?? ""),
    computer: readNumber(theirs[game] ?? ""),
  }));
}

/** @param {Setup} setup @param {House} house */
export function analysisRequest(setup, house) {
  return {
    rules: setup.rules || null,
    house: changedTerms(setup),
    level: setup.level || null,
    games: gamesIn(setup, house),
    habits: habitsIn(setup),
    hand: setup.cards,
    pile: setup.pile ?? "",
    pickups: setup.pickups ?? "",
    upcard: setup.upcard,
    taken: setup.taken,
    dealer: setup.dealer || null,
    stock: setup.stock ? readNumber(setup.stock) : null,
    events: setup.play ? readPlay(setup.play) : null,
  };
}
