/** What the review and the deal check share: choosing a finished hand, and playing it again. */

import { matchPath, orNull, request } from "../common/api.js";
import { alertLine, button } from "../common/controls.js";
import { el } from "../common/dom.js";
import { matchLeft } from "../common/frame.js";
import { _ } from "../common/language.js";
import { attempt, get } from "../common/requests.js";
import { matchName } from "../common/words.js";

/** @import { Listing, MatchView, RulesMenu, Sheet } from "../common/api-types.js" */

const address = new URLSearchParams(location.search);
/** Under the page's last row of buttons, for their refusals. */
export const message = alertLine();

/** @param {string} page @param {string} match @param {number} [hand] */
export const handLink = (page, match, hand) =>
  `${page}?match=${encodeURIComponent(match)}${hand ? `&hand=${hand}` : ""}`;

/** The match left at the table, if it has a finished hand; for practice, the one that it copies. */
async function finishedAtTheTable() {
  const left = matchLeft();
  /** @type {MatchView | null} */
  const view = left && (await get(matchPath(left)).catch(orNull));
  if (view?.practice) return view.result ? left : view.practice.match;
  return view && (view.result || view.hand_number > 1) ? left : null;
}

/** The match in the address, or the one left at the table, or the latest with a finished hand. */
async function chosenMatch() {
  const chosen = address.get("match") || (await finishedAtTheTable());
  if (chosen) return chosen;
  /** @type {Listing} */
  const { matches } = await get("/api/matches");
  return matches.find((match) => match.hands > 0)?.id;
}

/** That match, and the hand in the address or else the last; no `number` if it is not finished. */
export async function chosenHand() {
  const match = await chosenMatch();
  if (!match) return null;
  /** @type {[MatchView, Sheet, RulesMenu]} */
  const [view, sheet, { presets }] = await Promise.all([
    get(matchPath(match)),
    get(`${matchPath(match)}/sheet`),
    get("/api/rules"),
  ]);
  const asked = address.get("hand");
  const hand = sheet.hands.findLast(({ number }) => !asked || number === Number(asked));
  return { match, view, sheet, name: matchName(sheet, presets), number: hand?.number };
}

/**
 * Links to each finished hand of a match, on this same page.
 * @param {string} match @param {{number: number}[]} hands @param {number} current
 */
export function handPicker(match, hands, current) {
  const links = hands.map(({ number }) => {
    const href = handLink(location.pathname, match, number);
    const marks = { class: "button", "aria-current": number === current && "page" };
    return el("a", { href, ...marks }, _("Hand {number}", { number }));
  });
  const strip = el("div", {}, ...links);
  // In a long match the strip scrolls: once it has a size, bring the current hand to its middle.
  new ResizeObserver(() => {
    const { offsetLeft, offsetWidth } = links[hands.findIndex(({ number }) => number === current)];
    strip.scrollLeft = offsetLeft - (strip.clientWidth - offsetWidth) / 2;
  }).observe(strip);
  return el("nav", { class: "hand-picker", "aria-label": _("Hands") }, strip);
}

/** Open a finished hand at the table. @param {string} match @param {number} hand @param {number} step */
export async function practise(match, hand, step, swap = false) {
  const view = await request("POST", `${matchPath(match, hand)}/practice`, { step, swap });
  location.assign(handLink("/", view.id));
}

/** @param {string} match @param {number} hand */
export const otherSeatButton = (match, hand) =>
  button(_("Play this hand from the other seat"), () =>
    attempt(message, () => practise(match, hand, 0, true)),
  );
