/** After a press that moves the page or opens a dialog, a second tap would land on the unseen. */

import { swallow } from "./double-taps.js";

/** @param {HTMLElement} within */
export function ignoreTaps(ms = 500, within = document.body) {
  const options = { capture: true, signal: AbortSignal.timeout(ms) };
  within.addEventListener("click", (click) => click.detail && swallow(click), options);
}
