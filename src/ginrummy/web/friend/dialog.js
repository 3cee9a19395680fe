/** "Play a friend": the form that makes an invitation, and the matches that are open. */

import { ApiError, request } from "../common/api.js";
import { byId, el } from "../common/dom.js";
import { seatName, sideOf } from "../common/seats.js";
import { load } from "../common/storage.js";
import { PRESETS, rulesName } from "../common/terms.js";
import { closeDialogs } from "../table/dialogs.js";
import { addressOf } from "../table/place.js";
import { offerName, readName } from "./name.js";

/** @import { OpenMatch, OpenMatches } from "../common/api-types.js" */
/** @import { Matches } from "../table/matches.js" */
/** @import { Choice } from "../table/types.js" */

const NEWS = { over: "Over: see how", rematch: "Wants a rematch" };

const nameField = /** @type {HTMLInputElement} */ (byId("friend-name"));
const rulesField = /** @type {HTMLSelectElement} */ (byId("friend-rules"));

/** @param {OpenMatch} match @param {string | undefined} current the id on show */
function matchLink({ id, name, rules, scores, turn, news, invite }, current) {
  const title = invite ? "Invitation" : seatName({ names: { friend: name } }, "friend");
  const score = scores && !invite ? `, ${scores.you}–${sideOf(scores)}` : "";
  const waiting = invite ? "Not joined yet" : "Their turn";
  const yours = news ? NEWS[news] : turn && "Your turn";
  return el(
    "a",
    { href: addressOf(id), "aria-current": id === current && "page" },
    el("strong", {}, title),
    " ",
    el("span", { class: yours && "your-turn" }, yours || waiting),
    " ",
    el("small", {}, rulesName(rules), score),
  );
}

/** @param {Matches} matches */
async function drawOpenMatches({ current }) {
  const box = byId("open-matches");
  const home = current?.kind === "friend" && el("a", { href: "/" }, "Play the computer");
  box.replaceChildren();
  try {
    /** @type {OpenMatches} */
    const { matches } = await request("GET", "/api/friends");
    const links = matches.map((match) => matchLink(match, current?.id));
    box.replaceChildren(...(links.length ? [el("h3", {}, "Open matches"), ...links] : []));
    if (home) box.append(home);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    box.replaceChildren(el("p", { role: "alert" }, `Open matches are not shown. ${error.message}`));
  }
}

/** @param {Matches} matches @param {Choice} choice the rules to offer first */
export function drawFriends(matches, choice) {
  const house = choice.house && choice.rules === "custom" ? choice.house : load("house");
  const offered = Object.keys(PRESETS).filter((rules) => rules !== "custom" || house);
  rulesField.replaceChildren(...offered.map((value) => el("option", { value }, rulesName(value))));
  rulesField.value = choice.rules;
  offerName(nameField);
  byId("friend-form").onsubmit = (event) => {
    event.preventDefault();
    const name = readName(nameField, byId("friend-fault"));
    if (name === null) return;
    closeDialogs();
    matches.start({ rules: rulesField.value, house, level: "friend", name });
  };
  drawOpenMatches(matches);
}
