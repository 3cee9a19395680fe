/** The list of open matches against friends, and the mark on the button that leads to it. */

import { el, redraw, setAttributes } from "./dom.js";
import { needsALook } from "./friends.js";
import { _ } from "./language.js";
import { addressOf } from "./place.js";
import { seatName, sideOf } from "./seats.js";
import { rulesName } from "./terms.js";

/** @import { OpenMatch } from "./api-types.js" */

const NEWS = {
  over: _("Over: see how"),
  rematch: _("Wants a rematch"),
  decline: _("Declined the rematch"),
  withdraw: _("Withdrew the rematch"),
};

/** @param {OpenMatch} match */
function status({ turn, news, invite, asked }) {
  if (news) return NEWS[news];
  if (invite) return _("Not joined yet");
  if (asked) return _("Rematch asked for");
  return turn ? _("Your turn") : _("Their turn");
}

/** @param {OpenMatch} match @param {string | undefined} current the id on show */
function matchLink(match, current) {
  const { id, name, rules, scores, invite } = match;
  const title = invite ? _("Invitation") : seatName({ names: { friend: name } }, "friend");
  const terms = rules === "custom" ? _("Own rules") : rulesName(rules);
  return el(
    "a",
    { href: addressOf(id), "aria-current": id === current && "page" },
    el("strong", {}, title),
    " ",
    el("span", { class: needsALook(match) && "your-turn" }, status(match)),
    " ",
    el(
      "small",
      { "data-here": id === current && _("on the table") },
      terms,
      scores && `, ${scores.you}–${sideOf(scores)}`,
    ),
  );
}

/** @param {Element} box @param {OpenMatch[]} matches @param {string} [current] */
export function drawOpenMatches(box, matches, current) {
  const sorted = matches.toSorted((a, b) => Number(needsALook(b)) - Number(needsALook(a)));
  redraw(box, [sorted.map((match) => ({ ...match, played_at: 0 })), current], () =>
    sorted.map((match) => matchLink(match, current)),
  );
}

/**
 * Count on a button the matches that need a look; or else, quietly, all that are open.
 * @param {Element} button @param {OpenMatch[]} matches
 */
export function markButton(button, matches) {
  const urgent = matches.filter(needsALook).length;
  const title = urgent
    ? _("Friends’ matches that wait for you: {count}", { count: urgent })
    : _("Open matches with friends: {count}", { count: matches.length });
  setAttributes(button, {
    "data-count": matches.length > 0 && (urgent || matches.length),
    "data-urgent": urgent > 0,
    title: matches.length > 0 && title,
  });
}
