/** What an edit leaves behind of another position: parts that would mislead the coach, or be refused. */

import { HAND_SIZE } from "../common/fair/trace.js";
import { _ } from "../common/language.js";
import { placeOf } from "./picker.js";

/** @typedef {{setup: import("./address.js").Setup, placed: import("./picker.js").Placed}} Reading */

/** These are true of one position only. */
const EXACT = ["play", "habits", "ask"];
const DETAILS = ["upcard", "taken", "dealer", "stock"];
/** @type {Record<string, string>} */
const NOTICES = {
  upcard: _("The first upcard that was named belonged to other cards, so it has been cleared."),
  taken: _("The card that you had just taken has been cleared."),
  pickups: _("This is a new hand, so your opponent’s pickups have been cleared."),
};

/** Equal for one position, however its cards are written. @param {Reading} reading */
const identity = ({ setup, placed: { cards, pile, pickups } }) =>
  JSON.stringify([
    [...cards].sort(),
    pile,
    [...pickups].sort(),
    DETAILS.map((d) => setup[d] || ""),
  ]);

/** Whether the upcard that was named can be that of the edited cards. @param {Reading} before @param {Reading} now @param {boolean} redealt */
function upcardStays(before, { setup, placed }, redealt) {
  const card = setup.upcard ?? "";
  const [was, is] = [placeOf(before.placed, card), placeOf(placed, card)];
  if (placed.pile[0] === card) return true;
  if (redealt) return false;
  if (!is) return !was || Boolean(setup.stock); // it was set aside, or is among the buried cards
  return is === "pile" ? was === "pile" && before.placed.pile[0] !== card : true;
}

/**
 * The parts of a setup to drop. One that the edit itself has set is meant, and stays.
 * @param {Reading} before @param {Reading} now
 * @param {boolean} folded whether the pickups are out of sight, so that nobody has looked them over
 */
export function leftovers(before, now, folded) {
  if (identity(before) === identity(now)) return [];
  const { setup, placed } = now;
  const held = before.placed.cards;
  const whole = Math.min(held.length, placed.cards.length) >= HAND_SIZE;
  const kept = placed.cards.filter((card) => held.includes(card));
  const redealt = whole && kept.length < HAND_SIZE / 2;
  const justTook = placed.cards.length > HAND_SIZE && placed.cards.includes(setup.taken ?? "");
  const untrue = {
    upcard: whole && !upcardStays(before, now, redealt),
    taken: whole && (redealt || !justTook),
    dealer: redealt,
    pickups: redealt && folded,
  };
  const parts = Object.entries(untrue).flatMap(([part, gone]) => (gone ? part : []));
  const untouched = parts.filter((part) => setup[part] === before.setup[part]);
  return [...EXACT, ...untouched].filter((part) => setup[part]);
}

/** @param {string[]} parts that were dropped */
export const noticeOf = (parts) => parts.flatMap((part) => NOTICES[part] ?? []).join(" ");
