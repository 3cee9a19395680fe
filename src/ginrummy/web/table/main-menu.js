/** The table's menu: the places to go, and the settings. */

import { cardBack } from "../common/cards.js";
import { byId } from "../common/dom.js";
import { changeSetting, settings } from "../common/settings.js";
import { show } from "./dialogs.js";
import { showIf } from "./output.js";

/** @import { Settings } from "../common/settings.js" */
/** @import { State } from "./state.js" */

for (const sample of document.querySelectorAll("label[data-back]")) sample.append(cardBack());

/** @param {State} state */
export function showMenu({ view }) {
  const withFriend = view?.kind === "friend" && !view.winner;
  showIf({ "menu-nudge": withFriend, "menu-resign": withFriend, "menu-sheet": view });
  for (const input of byId("menu-dialog").querySelectorAll("input")) {
    const name = /** @type {keyof Settings} */ (input.name);
    const isSwitch = input.type === "checkbox";
    const value = () =>
      /** @type {Settings[typeof name]} */ (isSwitch ? input.checked : input.value);
    input.checked = settings[name] === (isSwitch || input.value);
    input.onchange = () => changeSetting(name, value());
  }
  show("menu-dialog");
}
