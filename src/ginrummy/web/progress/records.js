/** Matches won under each set of rules, and how their hands ended. */

import { note } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _, ngettext, percent } from "../common/language.js";
import { nameAndLevel } from "../common/seats.js";
import { record } from "../common/wins.js";
import { row } from "./figures.js";

/** @import { Endings, Progress } from "../common/api-types.js" */
/** @typedef {Progress["records"][number]} Tally */

/** @param {number} share */
function bar(share) {
  const node = el("span", { class: "bar" });
  node.style.setProperty("--share", `${Math.round(100 * share)}%`);
  return node;
}

/** @param {Tally} tally */
const levelRow = (tally) =>
  row(tally.level === "friend" ? _("Friends") : nameAndLevel(tally.level), record(tally));

/**
 * Nothing under a single set of rules, or with no win: the top of the page has said it all.
 * @param {Tally[]} records @param {(house: Tally["house"]) => string} nameOf
 * @param {number} most records that the server sends
 */
export function recordsContent(records, nameOf, most) {
  const finished = records.filter(({ won, lost }) => won + lost);
  const names = [...new Set(finished.map(({ house }) => nameOf(house)))];
  if (names.length < 2 || !finished.some(({ won }) => won)) return [];
  const tables = names.map((name) => {
    const rows = finished.filter(({ house }) => nameOf(house) === name).map(levelRow);
    return el("table", {}, el("caption", {}, name), el("tbody", {}, ...rows));
  });
  return [
    el("h2", {}, _("Matches won, by rules")),
    ...(records.length === most
      ? [note(_("These are your {count} most played.", { count: most }))]
      : []),
    el("div", { class: "columns" }, ...tables),
  ];
}

/** @param {Tally[]} records */
export function endingsContent(records) {
  /** @param {keyof Endings} ending */
  const count = (ending) => records.reduce((sum, { hands }) => sum + hands[ending], 0);
  const played = count("played");
  if (!played) return [];
  const won = count("gin") + count("knock") + count("undercut");
  /** @type {[string, number][]} */
  const endings = [
    [_("You went gin"), count("gin")],
    [_("You won by a knock"), count("knock")],
    [_("You undercut"), count("undercut")],
    [_("You were undercut"), count("was_undercut")],
    [_("You lost to a knock or gin"), played - won - count("was_undercut") - count("wall")],
    [_("Nobody scored"), count("wall")],
  ];
  const seen = endings.filter(([, hands]) => hands);
  // A lone bar would have nothing to be compared with.
  const rows = seen.map(([name, hands]) =>
    seen.length > 1
      ? row(name, bar(hands / played), el("b", {}, percent(hands / played)))
      : row(name, el("b", {}, hands)),
  );
  const title = el("h2", {}, ngettext("How {count} hand ended", "How {count} hands ended", played));
  return [title, el("table", {}, el("tbody", {}, ...rows))];
}
