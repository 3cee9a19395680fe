/** "Play a friend": the form that makes an invitation. */

import { byId, el } from "../common/dom.js";
import { remembered } from "../common/remembered.js";
import { prepareSound } from "../common/sound.js";
import { PRESETS, rulesName } from "../common/terms.js";
import { closeDialogs } from "../table/dialogs.js";
import { offerName, readName } from "./name.js";

/** @import { Matches } from "../table/matches.js" */
/** @import { Choice } from "../table/types.js" */

const nameField = /** @type {HTMLInputElement} */ (byId("friend-name"));
const rulesField = /** @type {HTMLSelectElement} */ (byId("friend-rules"));

/** @param {Matches} matches @param {Choice} choice the rules to offer first */
export function drawFriends(matches, choice) {
  const house = choice.house && choice.rules === "custom" ? choice.house : remembered().house;
  const offered = Object.keys(PRESETS).filter((rules) => rules !== "custom" || house);
  rulesField.replaceChildren(...offered.map((value) => el("option", { value }, rulesName(value))));
  rulesField.value = choice.rules;
  nameField.value ||= choice.name ?? "";
  offerName(nameField);
  byId("friend-replaces").hidden = matches.current?.phase !== "invited";
  byId("play-computer").hidden = matches.current?.kind !== "friend";
  byId("friend-form").onsubmit = (event) => {
    event.preventDefault();
    const name = readName(nameField, byId("friend-fault"));
    if (name === null) return;
    closeDialogs();
    prepareSound();
    matches.start({ ...choice, rules: rulesField.value, house, level: "friend", name });
  };
}
