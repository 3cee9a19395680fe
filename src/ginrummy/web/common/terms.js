/** The words for a match's rules: the presets, and the terms that a house may change. */

import { el } from "./dom.js";

/**
 * @typedef {import("./api-types.js").House} House
 * @typedef {import("./api-types.js").Preset} Preset
 * @typedef {keyof House} Term
 */

/** @type {Record<string, {name: string, line: string}>} */
export const PRESETS = {
  standard: { name: "Standard", line: "Knock with 10 or less. First to 100." },
  oklahoma: { name: "Oklahoma", line: "The upcard sets the limit, and spades double. To 150." },
  classic: { name: "Classic", line: "Gin 20, undercut 10, and bonuses at the end." },
  modern: { name: "Modern", line: "Big gin for 31, and bonuses at the end." },
  straight: { name: "Straight gin", line: "No knocking: only gin ends a hand." },
  hollywood: { name: "Hollywood", line: "Three games scored at once." },
  custom: { name: "Your own rules", line: "Change any term to play as your family does." },
};

/**
 * Each term's label, and the words for those of its values that are not plain numbers.
 * @type {Record<Term, {label: string, words: Record<string, string>}>}
 */
export const TERMS = {
  target: { label: "Target", words: { 1: "One hand" } },
  knock_limit: { label: "Knock limit", words: { 0: "Gin only", upcard: "The upcard" } },
  spades_double: { label: "Spades double", words: { true: "Yes", false: "No" } },
  gin_bonus: { label: "Gin bonus", words: {} },
  undercut_bonus: { label: "Undercut bonus", words: {} },
  big_gin_bonus: { label: "Big gin bonus", words: { null: "No big gin" } },
  box_bonus: { label: "Box bonus", words: { 0: "None" } },
  game_bonus: { label: "Game bonus", words: { 0: "None" } },
  shutout: {
    label: "Shutout",
    words: { none: "Nothing extra", bonus: "Doubles the game bonus", all: "Doubles the total" },
  },
  next_dealer: {
    label: "Next dealer",
    words: { alternate: "In turn", winner: "The winner", loser: "The loser" },
  },
  games: { label: "Games", words: { 1: "One", 3: "Three at once" } },
};

export const TERM_NAMES = /** @type {Term[]} */ (Object.keys(TERMS));

/** @param {string} rules a preset, or "custom" */
export const rulesName = (rules) => PRESETS[rules]?.name ?? rules;

/** Such as "25" or "Gin only". @param {Term} term @param {House[Term]} value */
export const termValue = (term, value) => TERMS[term].words[`${value}`] ?? `${value}`;

/** Where the Rules page explains a preset or a term. @param {string} name */
export const rulesLink = (name) => `/rules#${name.replaceAll("_", "-")}`;

/**
 * Such as "Classic (target: 250)", or "Own rules (spades double: yes)" with what differs from
 * Standard. Nobody knows which preset the terms began as, so one lends its name only where all
 * that makes it what it is still holds. Different terms get different names, unless `most` cuts
 * the list short.
 * @param {House} house @param {Preset[]} presets Standard first @param {number} [most] changes to spell out
 */
export function houseName(house, presets, most = TERM_NAMES.length) {
  const [standard] = presets;
  /** @param {House} a @param {House} b */
  const between = (a, b) => TERM_NAMES.filter((term) => a[term] !== b[term]);
  /** Any preset may be played to a target of one's own. @param {Preset} preset */
  const holds = (preset) =>
    between(preset.house, standard.house).every((term) =>
      term === "target"
        ? house.target !== standard.house.target
        : house[term] === preset.house[term],
    );
  const [{ preset, changed }] = presets
    .filter(holds)
    .map((preset) => ({ preset, changed: between(preset.house, house) }))
    .sort((a, b) => a.changed.length - b.changed.length);
  const own = preset === standard && changed.some((term) => term !== "target");
  const name = own ? "Own rules" : rulesName(preset.name);
  const changes = changed
    .slice(0, most)
    .map((term) => `${TERMS[term].label}: ${termValue(term, house[term])}`.toLowerCase());
  if (changed.length > most) changes.push(`${changed.length - most} more`);
  return changes.length ? `${name} (${changes.join(", ")})` : name;
}

/** The eleven terms, for a `<dl>`. @param {House} house */
export const termRows = (house) =>
  TERM_NAMES.flatMap((term) => [
    el("dt", {}, el("a", { href: rulesLink(term) }, TERMS[term].label)),
    el("dd", {}, termValue(term, house[term])),
  ]);
