/** The list of a visitor's matches, a page at a time. */

import { request } from "../common/api.js";
import { el } from "../common/dom.js";
import { attempt, matchPath } from "../common/requests.js";
import { score, standing } from "../common/scores.js";
import { seatName } from "../common/seats.js";
import { counted, helps, matchName, when } from "../common/words.js";
import { handLink } from "../review/finished.js";

/**
 * @typedef {import("../common/api-types.js").ListedMatch} ListedMatch
 * @typedef {import("../common/api-types.js").Listing} Listing
 * @typedef {import("../common/api-types.js").Preset} Preset
 */

export const FIRST_PAGE = "/api/matches?limit=10";

/** What the standing leaves out. @param {ListedMatch} match */
function details(match) {
  const { scores, games, settlement, resigned } = match;
  const settled = settlement && score(settlement) !== score(scores);
  const parts = [
    resigned && `${seatName(match, resigned)} resigned`,
    games.length > 1 && `Games ${games.map(score).join(", ")}`,
    settled && `Settled at ${score(settlement)}`,
  ];
  return parts.map((text) => text && el("span", { class: "note" }, text));
}

/** @param {ListedMatch} match @param {Preset[]} presets */
function matchItem(match, presets) {
  const { id, winner, hands } = match;
  const marks = match.resigned ? ["By resignation"] : helps(match);
  const tags = marks.flatMap((help) => [" ", el("span", { class: "tag" }, help)]);
  const outcome = winner ? (winner === "you" ? "Won" : "Lost") : "Unfinished";
  const started = when(match.started_at);

  /** @param {string} text @param {string} href */
  const link = (text, href, download = false) =>
    el("a", { href, download, "aria-label": `${text}: the match of ${started}` }, text);

  return el(
    "li",
    { class: outcome.toLowerCase(), tabindex: -1 },
    el("p", { class: "outcome" }, el("b", {}, outcome), ` ${standing(match)}`),
    el(
      "p",
      { class: "about" },
      el("span", {}, matchName(match, presets), ...tags),
      el("span", { class: "note" }, `${started} · ${counted(hands, "hand")}`),
      ...details(match),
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

/** @param {Listing} listing its first page @param {Preset[]} presets */
export function historySection({ matches, next }, presets) {
  const list = el("ol", { class: "history" }, ...matches.map((match) => matchItem(match, presets)));
  const more = el("button", { class: "button", type: "button", hidden: !next }, "Older matches");
  const message = el("p", { class: "message", role: "alert" });
  let cursor = next;

  async function showOlder() {
    /** @type {Listing} */
    const older = await request("GET", `${FIRST_PAGE}&before=${encodeURIComponent(`${cursor}`)}`);
    const items = older.matches.map((match) => matchItem(match, presets));
    list.append(...items);
    items[0]?.focus();
    cursor = older.next;
    more.hidden = !cursor;
  }

  more.addEventListener("click", () => attempt(message, showOlder));
  return el("section", {}, el("h2", {}, "Matches"), list, more, message);
}
