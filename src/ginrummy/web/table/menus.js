/** The dialogs: rules, level, new match, settings and the score sheet. */

import { byId, capitalise, el, setText } from "../common/dom.js";
import { changeSetting, settings } from "../common/settings.js";
import { startGuide } from "./guide.js";
import { currentChoice, startMatch } from "./session.js";
import { state } from "./state.js";
import { drawSheet } from "./views/sheet.js";

/** @import { Settings } from "../common/settings.js" */
/** @import { Choice } from "./types.js" */

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {string} id */
function show(id) {
  closeDialogs();
  dialog(id).showModal();
}

/** @param {Choice} choice */
function askForMatch(choice) {
  const { view } = state;
  const start = () => {
    closeDialogs();
    startMatch(choice);
  };
  // From a practice hand, the match that would be left is out of sight, so always ask.
  if (!view?.practice && (!view?.started || view.winner)) return start();
  setText(byId("new-terms"), `${capitalise(choice.rules)}, at ${capitalise(choice.level)}.`);
  byId("confirm-new").onclick = start;
  show("confirm-dialog");
}

/** @param {keyof Choice} what */
function offerChoice(what) {
  const current = currentChoice();
  for (const option of byId(`${what}-options`).querySelectorAll("button")) {
    const chosen = option.value === current[what];
    option.setAttribute("aria-pressed", String(chosen));
    option.toggleAttribute("autofocus", chosen);
    option.onclick = chosen
      ? closeDialogs
      : () => askForMatch({ ...current, [what]: option.value });
  }
  show(`${what}-dialog`);
}

function offerLevels() {
  const options = state.levels.map(({ name, description }) =>
    el(
      "button",
      { type: "button", value: name },
      el("strong", {}, capitalise(name)),
      el("span", {}, description),
    ),
  );
  byId("level-options").replaceChildren(...options);
  offerChoice("level");
}

function offerSettings() {
  for (const input of byId("menu-dialog").querySelectorAll("input")) {
    const name = /** @type {keyof Settings} */ (input.name);
    const isSwitch = input.type === "checkbox";
    input.checked = settings[name] === (isSwitch || input.value);
    input.onchange = () =>
      changeSetting(
        name,
        /** @type {Settings[typeof name]} */ (isSwitch ? input.checked : input.value),
      );
  }
  show("menu-dialog");
}

function showSheet() {
  if (!state.view) return;
  show("sheet-dialog");
  drawSheet(state.view);
}

export function listenToMenus() {
  const openers = {
    "rules-menu": () => offerChoice("rules"),
    "level-menu": offerLevels,
    "new-match": () => askForMatch(currentChoice()),
    menu: offerSettings,
    "guide-again": () => {
      closeDialogs();
      startGuide();
    },
  };
  for (const [id, open] of Object.entries(openers)) byId(id).addEventListener("click", open);
  for (const button of document.querySelectorAll(".open-sheet")) {
    button.addEventListener("click", showSheet);
  }
  for (const box of document.querySelectorAll("dialog")) {
    // A click on the dialog itself, not on its content, is a click on the backdrop.
    box.addEventListener("click", ({ target }) => {
      if (target === box || (target instanceof Element && target.closest(".close, .dismiss")))
        box.close();
    });
  }
}
