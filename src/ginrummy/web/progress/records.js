/** Matches won under each set of rules, and how their hands ended. */

import { note } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _, inParts, ngettext, percent } from "../common/language.js";
import { levelName } from "../common/seats.js";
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
function levelRow({ level, won, won_with_help: helped, lost, unfinished }) {
  const finished = won + lost;
  const aside = [
    helped && _("+{count} with help", { count: helped }),
    unfinished && ngettext("{count} unfinished", "{count} unfinished", unfinished),
  ].filter(Boolean);
  // Translators: matches won without help, of those finished.
  const score = inParts(_("{won} of {finished}", { finished }), { won: el("b", {}, won - helped) });
  const cell = el(
    "span",
    {},
    finished > 0 && el("span", {}, ...score),
    aside.length > 0 && el("span", { class: "note" }, " ", aside.join(" · ")),
    finished > 0 && bar((won - helped) / finished),
  );
  return row(level === "friend" ? _("Friends") : levelName(level), cell);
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
    el("h2", {}, _("Matches won")),
    records.length === most && note(_("These are your {count} most played.", { count: most })),
    el("div", { class: "columns" }, ...tables),
  );
}

/** @param {Tally[]} records */
export function endingsContent(records) {
  /** @param {keyof Endings} ending */
  const count = (ending) => records.reduce((sum, { hands }) => sum + hands[ending], 0);
  const played = count("played");
  if (!played) {
    const none = note(_("Your rates of gin, knocks and undercuts will show here."));
    return [el("h2", {}, _("How hands ended")), none];
  }
  const won = count("gin") + count("knock") + count("undercut");
  /** @param {string} name @param {number} hands */
  const rate = (name, hands) =>
    row(name, bar(hands / played), el("b", {}, percent(hands / played)));
  const rows = [
    rate(_("You went gin"), count("gin")),
    rate(_("You won by a knock"), count("knock")),
    rate(_("You undercut"), count("undercut")),
    rate(_("You were undercut"), count("was_undercut")),
    rate(_("You lost to a knock or gin"), played - won - count("was_undercut") - count("wall")),
    rate(_("Nobody scored"), count("wall")),
  ];
  const title = el("h2", {}, ngettext("How {count} hand ended", "How {count} hands ended", played));
  return [title, el("table", {}, el("tbody", {}, ...rows))];
}
