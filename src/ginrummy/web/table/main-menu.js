/** The table's menu: the places to go, and the settings. */

import { cardBack } from "../common/cards.js";
import { byId } from "../common/dom.js";
import { _ } from "../common/language.js";
import { onRemembered } from "../common/remembered.js";
import { changeSetting, settings } from "../common/settings.js";
import { SERVED, usesDevice } from "../common/site.js";
import { show } from "./dialogs.js";
import { showIf, write } from "./output.js";

/** @import { Settings } from "../common/settings.js" */
/** @import { State } from "./state.js" */

for (const sample of document.querySelectorAll("label[data-back]")) sample.append(cardBack());

/** In large print the table keeps only what play needs, and these controls live in the menu. */
function placeControls() {
  const [newMatch, sorting] = [byId("new-match"), byId("sorting")];
  if (settings.largePrint === byId("menu-dialog").contains(newMatch)) return;
  newMatch.classList.toggle("quiet", !settings.largePrint);
  showIf({ "menu-sorting": settings.largePrint });
  if (settings.largePrint) {
    byId("menu-actions").prepend(newMatch);
    byId("menu-sorting").append(sorting);
  } else {
    byId("menu").before(newMatch);
    byId("question").before(sorting);
  }
}

function drawSettings() {
  placeControls();
  for (const input of byId("menu-dialog").querySelectorAll("input")) {
    const name = /** @type {keyof Settings} */ (input.name);
    const isSwitch = input.type === "checkbox";
    const value = () =>
      /** @type {Settings[typeof name]} */ (isSwitch ? input.checked : input.value);
    input.checked = settings[name] === (isSwitch || input.value);
    input.onchange = () => changeSetting(name, value());
  }
}

onRemembered(drawSettings);
drawSettings();

/** @param {State} state @param {boolean} mayKeep whether the server offers the game for this device */
export function showMenu({ view }, mayKeep) {
  const withFriend = view?.kind === "friend" && !view.winner;
  showIf({ "menu-nudge": withFriend, "menu-resign": withFriend, "menu-sheet": view });
  showIf({ "menu-device": usesDevice() || (mayKeep && isSecureContext) });
  if (SERVED)
    write({ "menu-device": usesDevice() ? _("On this device") : _("Keep on this device") });
  show("menu-dialog");
}
