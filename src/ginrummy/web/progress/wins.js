/** What the page leads with: matches won, the best hand ever, and the levels beaten. */

import { alertLine, note } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { attempt, get } from "../common/requests.js";
import { nameAndLevel } from "../common/seats.js";
import { againstComputer, bestHandFigure, ladder, levelsBeaten, record } from "../common/wins.js";

/** @import { BestHand, LevelWins, Search } from "../common/api-types.js" */

export const BEST_HAND = "/api/best-hand";

/** @param {BestHand} best */
function bestHand(best) {
  const title = best.level
    ? _("Your best hand ever, against {name}", { name: nameAndLevel(best.level) })
    : _("Your best hand ever, against a friend");
  return bestHandFigure(title, best);
}

/** A long history is searched a part at a time. @param {Search} first @returns {HTMLElement[]} */
function bestHandEver({ best_hand: latest, next }) {
  if (!next) return latest ? [bestHand(latest)] : [];
  const message = alertLine();
  const node = el("div", {}, note(_("Looking for your best hand…")), message);
  attempt(message, async () => {
    let best = latest;
    for (let before = /** @type {string | null} */ (next); before; ) {
      /** @type {Search} */
      const older = await get(`${BEST_HAND}?before=${encodeURIComponent(before)}`);
      if (older.best_hand && older.best_hand.points >= (best?.points ?? 0)) best = older.best_hand;
      before = older.next;
    }
    node.replaceWith(...(best ? [bestHand(best)] : []));
  });
  return [node];
}

/** @param {LevelWins} wins */
const standing = (wins) => wins.won > 0 && _("Won {record}", { record: record(wins) });

/** @param {LevelWins[]} wins */
function totals(wins) {
  /** @param {"won" | "won_with_help" | "lost"} key */
  const sum = (key) => wins.reduce((total, each) => total + each[key], 0);
  const [won, lost, helped] = [sum("won"), sum("lost"), sum("won_with_help")];
  if (!won) return [el("h2", {}, _("Your first match win is still to come"))];
  const friends = wins.find((each) => each.level === "friend" && each.won);
  // With one kind of opponent, its own line says it all.
  const several = wins.filter((each) => each.won + each.lost).length > 1;
  const all = { record: record({ won, won_with_help: helped, lost }) };
  const lines = [
    several && _("In all you have won {record}.", all),
    friends && _("Against friends you have won {record}.", { record: record(friends) }),
  ].filter(Boolean);
  const title = el("h2", {}, ngettext("{count} match won", "{count} matches won", won));
  return [
    el("div", { class: "victories" }, title, lines.length > 0 && el("p", {}, lines.join(" "))),
  ];
}

/** @param {LevelWins[]} wins @param {Search} search the first for the best hand */
export function winsPanel(wins, search) {
  const values = { beaten: levelsBeaten(wins), all: againstComputer(wins).length };
  const title = values.beaten
    ? _("The computer’s levels beaten: {beaten} of {all}", values)
    : _("The computer’s levels to beat");
  return el(
    "section",
    { id: "wins", class: "panel" },
    ...totals(wins),
    ...bestHandEver(search),
    ladder(title, wins, standing),
  );
}
