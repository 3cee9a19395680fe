/** Matches won under each set of rules, and how their hands ended. */

import { capitalise, el } from "../common/dom.js";
import { counted, percent } from "../common/words.js";

/**
 * @typedef {import("../common/api-types.js").Progress["records"][number]} Tally
 * @typedef {import("../common/api-types.js").Endings} Endings
 */

/** @param {number} share */
function bar(share) {
  const node = el("span", { class: "bar" });
  node.style.setProperty("--share", percent(share));
  return node;
}

/** @param {Tally} tally */
function levelRow({ level, won, won_with_help: helped, lost, unfinished }) {
  const finished = won + lost;
  const asides = [helped && `+${helped} with help`, unfinished && `${unfinished} unfinished`];
  const aside = asides.filter(Boolean).join(" · ");
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, level === "friend" ? "Friends" : capitalise(level)),
    el(
      "td",
      {},
      finished > 0 && el("span", {}, el("b", {}, won - helped), ` of ${finished}`),
      aside && el("span", { class: "note" }, ` ${aside}`),
      finished > 0 && bar((won - helped) / finished),
    ),
  );
}

/**
 * @param {Tally[]} records @param {(house: Tally["house"]) => string} nameOf
 * @param {number} most records that the server sends
 */
export function winsPanel(records, nameOf, most) {
  const tables = [...new Set(records.map(({ house }) => nameOf(house)))].map((name) => {
    const rows = records.filter(({ house }) => nameOf(house) === name).map(levelRow);
    return el("table", {}, el("caption", {}, name), el("tbody", {}, ...rows));
  });
  return el(
    "section",
    { id: "wins", class: "panel" },
    el("h2", {}, "Matches won"),
    records.length === most && el("p", { class: "note" }, `These are your ${most} most played.`),
    el("div", { class: "columns" }, ...tables),
  );
}

/** @param {Tally[]} records */
export function endingsContent(records) {
  /** @param {keyof Endings} ending */
  const count = (ending) => records.reduce((sum, { hands }) => sum + hands[ending], 0);
  const played = count("played");
  if (!played) {
    const none = "Your rates of gin, knocks and undercuts will show here.";
    return [el("h2", {}, "How hands ended"), el("p", { class: "note" }, none)];
  }
  const won = count("gin") + count("knock") + count("undercut");
  const rows = Object.entries({
    "You went gin": count("gin"),
    "You won by a knock": count("knock"),
    "You undercut": count("undercut"),
    "You were undercut": count("was_undercut"),
    "You lost to a knock or gin": played - won - count("was_undercut") - count("wall"),
    "Nobody scored": count("wall"),
  }).map(([name, hands]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      el("td", {}, bar(hands / played)),
      el("td", {}, el("b", {}, percent(hands / played))),
    ),
  );
  const title = el("h2", {}, `How ${counted(played, "hand")} ended`);
  return [title, el("table", {}, el("tbody", {}, ...rows))];
}
