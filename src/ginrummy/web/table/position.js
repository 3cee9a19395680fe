/** Where the cards lie: part of the way through a view's events, and in the player's own order. */

import { load, save } from "../common/storage.js";

/** @import { Action, View } from "./state.js" */

const HAND_SIZE = 10;
/** A match and a practice hand may both be open, so a few orders are kept through reloads. */
const ORDERS_KEPT = 4;

/** @param {View} view */
export const handKey = ({ id, hand_number, restored }) =>
  `${id}/${hand_number}${restored ? `/${restored.at}` : ""}`;

/** @param {Action} event */
export const isDraw = ({ action }) => action === "take" || action === "stock";

/** @param {Action} event */
export const isShed = ({ action }) => action === "discard" || action === "knock";

/** @param {View} view @param {number} shown how many events have happened */
export function positionAt(view, shown) {
  const pile = [view.upcard];
  const pickups = new Set();
  let opponent = HAND_SIZE;
  for (const event of view.events.slice(0, shown)) {
    if (event.action === "take") pile.pop();
    if (isShed(event) && event.card) pile.push(event.card);
    if (event.who === "you") continue;
    opponent += Number(isDraw(event)) - Number(isShed(event));
    if (event.action === "take") pickups.add(event.card);
    if (isShed(event)) pickups.delete(event.card);
  }

  const hand = new Set(view.hand);
  let stock = view.stock;
  for (const event of view.events.slice(shown).reverse()) {
    if (event.action === "stock") stock += 1;
    if (event.who !== "you" || !event.card) continue;
    if (isDraw(event)) hand.delete(event.card);
    if (isShed(event)) hand.add(event.card);
  }
  return { hand: [...hand], pile, pickups: [...pickups], stock, opponent };
}

/**
 * The view as it will be once the server has accepted a discard or a knock, to show at once.
 * @param {View} view @param {Action} event @returns {View}
 */
export function afterShedding(view, event) {
  return {
    ...view,
    phase: event.action === "knock" ? "over" : "draw",
    hand: view.hand.filter((held) => held !== event.card),
    drawn: null,
    deadwood: view.after_discard[event.card ?? ""] ?? view.deadwood,
    after_discard: {},
    knocks: {},
    events: [...view.events, event],
  };
}

/** How many events two views of one hand begin with in common. @param {View} a @param {View} b */
export function sharedEvents(a, b) {
  const parting = a.events.findIndex(
    ({ action, card }, index) =>
      b.events[index]?.action !== action || b.events[index].card !== card,
  );
  return parting < 0 ? a.events.length : parting;
}

/** @param {View} view @returns {string[] | null} */
export function loadOwnOrder(view) {
  const order = load("orders")?.[handKey(view)];
  return Array.isArray(order) ? order : null;
}

/** @param {View} view @param {string[] | null} order */
export function saveOwnOrder(view, order) {
  const others = Object.entries(load("orders") ?? {}).filter(([key]) => key !== handKey(view));
  save("orders", Object.fromEntries([...others, [handKey(view), order]].slice(-ORDERS_KEPT)));
}
