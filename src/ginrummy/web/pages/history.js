/** The list of a visitor's matches, a page at a time. */

import { request } from "../common/api.js";
import { el } from "../common/dom.js";
import { handLink } from "./finished.js";
import { attempt, matchPath } from "./requests.js";
import { counted, matchName, when } from "./words.js";

/**
 * @typedef {object} ListedMatch
 * @property {string} id
 * @property {string} rules
 * @property {string} level
 * @property {string} started_at
 * @property {{you: number, computer: number}} scores
 * @property {"you" | "computer" | null} winner
 * @property {number} hands those finished
 * @property {boolean} hinted
 * @typedef {{matches: ListedMatch[], next: string | null}} Listing
 */

export const FIRST_PAGE = "/api/matches?limit=10";

/** @param {ListedMatch} match */
function matchItem(match) {
  const { id, winner, scores, hands } = match;
  const outcome = winner ? { you: "Won", computer: "Lost" }[winner] : "Unfinished";
  const started = when(match.started_at);

  /** @param {string} text @param {string} href */
  const link = (text, href, download = false) =>
    el("a", { href, download, "aria-label": `${text}: the match of ${started}` }, text);

  return el(
    "li",
    { class: outcome.toLowerCase(), tabindex: -1 },
    el("p", { class: "outcome" }, el("b", {}, outcome), ` ${scores.you}–${scores.computer}`),
    el(
      "p",
      { class: "about" },
      el("span", {}, matchName(match), " ", match.hinted && el("span", { class: "tag" }, "Hints")),
      el("span", { class: "note" }, `${started} · ${counted(hands, "hand")}`),
    ),
    el(
      "p",
      { class: "links" },
      !winner && link("Continue", handLink("/", id)),
      hands > 0 && link("Review", handLink("/review", id, 1)),
      hands > 0 && link("Deals", handLink("/deals", id, 1)),
      hands > 0 && link("Export", `${matchPath(id)}/export`, true),
    ),
  );
}

/** @param {Listing} listing its first page */
export function historySection({ matches, next }) {
  const list = el("ol", { class: "history" }, ...matches.map(matchItem));
  const more = el("button", { class: "button", type: "button", hidden: !next }, "Older matches");
  const message = el("p", { class: "message", role: "alert" });
  let cursor = next;

  async function showOlder() {
    /** @type {Listing} */
    const older = await request("GET", `${FIRST_PAGE}&before=${encodeURIComponent(`${cursor}`)}`);
    const items = older.matches.map(matchItem);
    list.append(...items);
    items[0]?.focus();
    cursor = older.next;
    more.hidden = !cursor;
  }

  more.addEventListener("click", () => attempt(message, showOlder));
  return el("section", {}, el("h2", {}, "Matches"), list, more, message);
}
