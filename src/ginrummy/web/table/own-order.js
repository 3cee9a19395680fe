/** The order that the player has made of a hand, kept through reloads. */

import { load, save } from "../common/storage.js";
import { handKey } from "./position.js";

/** @import { View } from "./types.js" */

/** A match and a practice hand may both be open, so a few orders are kept. */
const ORDERS_KEPT = 4;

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
