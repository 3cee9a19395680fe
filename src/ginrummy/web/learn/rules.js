/** The Rules page: a lesson, with each preset's terms in the words that the table uses. */

import "./article.js";
import { el } from "../common/dom.js";
import { _ } from "../common/language.js";
import { COMMON_TERMS, rulesName, termRows, termsBetween } from "../common/terms.js";

/** @param {Element | null} panel @returns {import("../common/api-types.js").House} */
const houseOf = (panel) => JSON.parse(panel?.getAttribute("data-house") ?? "{}");
const standard = houseOf(document.getElementById("standard"));

for (const panel of document.querySelectorAll("[data-house]")) {
  const house = houseOf(panel);
  const listed = panel.id === "standard" ? COMMON_TERMS : termsBetween(house, standard);

  panel.prepend(el("h3", {}, panel.id ? rulesName(panel.id) : _("What it changes from Standard")));
  panel.append(el("dl", {}, ...termRows(house, listed)));
}

// The cards and the terms have pushed the text down since the browser looked for the anchor.
document.querySelector(":target")?.scrollIntoView();
