/** A match's summary, folded away under its review until it is asked for. */

import { el } from "../common/dom.js";

/** @param {string} match its id */
export function summaryPanel(match) {
  const title = el("summary", {}, "Summary of the match");
  const panel = el("details", { id: "match-summary", class: "panel" }, title);

  async function fill() {
    const { matchSummary } = await import("./summary.js");
    panel.append(matchSummary(match));
  }

  panel.addEventListener("toggle", fill, { once: true });
  // Its link may lead to another step of the hand that is shown above.
  panel.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement) scrollTo(0, 0);
  });
  return panel;
}
