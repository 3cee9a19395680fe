/** Numbers and names as the pages write them. */

import { _, decimal, locale, ngettext } from "./language.js";
import { friendName, levelName, seatName } from "./seats.js";
import { houseName } from "./terms.js";

/** @import { Named } from "./seats.js" */

const CHANGES_NAMED = 2;

/** Such as "+3" or "−0.4"; a number that rounds to nothing has no sign. @param {number} points */
export function signed(points, digits = 0) {
  const size = decimal(Math.abs(points), digits);
  return size === decimal(0, digits) ? size : (points < 0 ? "−" : "+") + size;
}

/**
 * Such as "Classic (target: 250) against Expert".
 * @param {Named & {house: import("./api-types.js").House, level: string | null}} match
 * @param {import("./api-types.js").Preset[]} presets
 */
export function matchName(match, presets, nameOf = levelName) {
  const rules = houseName(match.house, presets, CHANGES_NAMED);
  const name = match.level ? nameOf(match.level) : friendName(match);
  return name
    ? _("{rules} against {name}", { rules, name })
    : _("{rules} against your friend", { rules });
}

/** Such as "You went gin for 92 points". @param {Pick<import("./api-types.js").HandResult, "outcome" | "winner" | "points">} result @param {Named} [match] */
export function ending({ outcome, winner, points }, match = {}) {
  if (!winner || outcome === "wall") return _("The wall: nobody scored");
  if (winner === "you") {
    return {
      gin: ngettext("You went gin for {count} point", "You went gin for {count} points", points),
      big_gin: ngettext(
        "You went big gin for {count} point",
        "You went big gin for {count} points",
        points,
      ),
      knock: ngettext("You knocked for {count} point", "You knocked for {count} points", points),
      undercut: ngettext(
        "You undercut for {count} point",
        "You undercut for {count} points",
        points,
      ),
    }[outcome];
  }
  const name = seatName(match, winner);
  return {
    gin: ngettext(
      "{name} went gin for {count} point",
      "{name} went gin for {count} points",
      points,
      { name },
    ),
    big_gin: ngettext(
      "{name} went big gin for {count} point",
      "{name} went big gin for {count} points",
      points,
      { name },
    ),
    knock: ngettext(
      "{name} knocked for {count} point",
      "{name} knocked for {count} points",
      points,
      { name },
    ),
    undercut: ngettext(
      "{name} undercut for {count} point",
      "{name} undercut for {count} points",
      points,
      { name },
    ),
  }[outcome];
}

/** The help that a player had in a match. @param {{hinted: boolean, takebacks: number}} match */
export const helps = ({ hinted, takebacks }) => [
  ...(hinted ? [_("Hints")] : []),
  ...(takebacks ? [ngettext("{count} takeback", "{count} takebacks", takebacks)] : []),
];

/** @param {string} time in ISO 8601 */
export const when = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
