/** The small elements that the pages' scripts are built of. */

import { withChips } from "./cards.js";
import { el } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {string} label @param {() => unknown} action @param {string} kind such as "primary" */
export function button(label, action, kind = "") {
  const words = el("span", {}, ...withChips(label));
  const node = el("button", { class: `button ${kind}`, type: "button" }, words);
  node.addEventListener("click", () => action());
  return node;
}

/** @param {string} label @param {string} href */
export const linkButton = (label, href, kind = "") =>
  el("a", { class: `button ${kind}`, href }, label);

/** @param {...Child} buttons */
export const actions = (...buttons) => el("p", { class: "actions" }, ...buttons);

/** @param {...Child} words */
export const note = (...words) => el("p", { class: "note" }, ...words);

/** Where a refusal goes. */
export const alertLine = () => el("p", { class: "message", role: "alert" });
