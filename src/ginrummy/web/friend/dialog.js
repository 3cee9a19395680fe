/** "Play a friend": the form that makes an invitation. */

import { byId, el } from "../common/dom.js";
import { remembered } from "../common/remembered.js";
import { prepareSound } from "../common/sound.js";
import { PRESETS, rulesName } from "../common/terms.js";
import { offerName, readName } from "./name.js";

/** @typedef {{rules: string, house?: import("../common/api-types.js").House, name?: string}} Choice */

const nameField = /** @type {HTMLInputElement} */ (byId("friend-name"));
const rulesField = /** @type {HTMLSelectElement} */ (byId("friend-rules"));

/**
 * @param {Choice} choice what to offer first
 * @param {{phase: string, kind: string} | null} current the match at the table
 * @param {(choice: Choice) => void} invite
 */
export function drawFriends(choice, current, invite) {
  const house = choice.house && choice.rules === "custom" ? choice.house : remembered().house;
  const offered = Object.keys(PRESETS).filter((rules) => rules !== "custom" || house);
  rulesField.replaceChildren(...offered.map((value) => el("option", { value }, rulesName(value))));
  rulesField.value = choice.rules;
  nameField.value ||= choice.name ?? "";
  offerName(nameField);
  byId("friend-replaces").hidden = current?.phase !== "invited";
  byId("play-computer").hidden = current?.kind !== "friend";
  byId("friend-form").onsubmit = (event) => {
    event.preventDefault();
    const name = readName(nameField, byId("friend-fault"));
    if (name === null) return;
    prepareSound();
    invite({ rules: rulesField.value, house, name });
  };
}
