/** What a screen reader hears. */

import { spoken } from "../common/cards.js";
import { byId, el } from "../common/dom.js";

const LINES_KEPT = 8;

/** @param {...string} sentences */
export function announce(...sentences) {
  const log = byId("announcer");
  const said = sentences.filter(Boolean).map((text) => (/[.?!…]$/.test(text) ? text : `${text}.`));
  if (said.length) log.append(el("p", {}, spoken(said.join(" "))));
  while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/**
 * Say what became of something that the player tried, on the table and aloud.
 * @param {import("./state.js").Store} store @param {string} notice
 */
export function tell(store, notice) {
  store.update({ notice });
  announce(notice);
}
