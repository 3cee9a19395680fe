/** The dialogs: level, new match, settings, every move and the score sheet. */

import { cardBack } from "../common/cards.js";
import { byId, capitalise, el } from "../common/dom.js";
import { portrait } from "../common/portraits.js";
import { changeSetting, settings } from "../common/settings.js";
import {
  askForMatch,
  closeDialogs,
  closeOnRequest,
  offerChoice,
  offerFriends,
  show,
  showLazily,
} from "./dialogs.js";

/** @import { Settings } from "../common/settings.js" */
/** @import { Guide } from "./guide.js" */
/** @import { Matches } from "./matches.js" */
/** @import { State } from "./state.js" */
/** @import { Level } from "./types.js" */

const FRIEND = { name: "friend", description: "Send someone a link, and play them here." };

/** @param {Level} level */
const levelOption = ({ name, description }) =>
  el(
    "button",
    { type: "button", value: name },
    portrait(name),
    el("strong", {}, capitalise(name)),
    el("span", {}, description),
  );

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

/** @param {State} state */
async function showSheet({ view }) {
  if (!view) return;
  const dialog = await showLazily("sheet", import("./views/sheet.js"), "table/styles/sheet");
  dialog?.drawSheet(view);
}

/** @param {State} state @param {Matches} matches */
async function showSummary({ view }, matches) {
  if (!view) return;
  const dialog = await showLazily("summary", import("../review/summary.js"));
  const playLevel = (/** @type {string} */ level) =>
    askForMatch(matches, { ...matches.choice, level });
  if (dialog) byId("summary").replaceChildren(dialog.matchSummary(view.id, { playLevel }));
}

/** @param {State} state @param {Matches} matches @param {Guide} guide */
export function listenToMenus(state, matches, guide) {
  const openers = {
    "level-menu": () => {
      byId("level-options").replaceChildren(...[...matches.levels, FRIEND].map(levelOption));
      offerChoice(matches, "level");
    },
    "new-match": () => askForMatch(matches, matches.choice),
    menu: () => {
      for (const id of ["menu-nudge", "menu-resign"]) {
        byId(id).hidden = state.view?.kind !== "friend" || Boolean(state.view.winner);
      }
      byId("menu-sheet").hidden = !state.view;
      offerSettings();
    },
    "open-summary": () => showSummary(state, matches),
    "play-friend": () => offerFriends(matches, matches.choice),
    "menu-resign": () => show("resign-dialog"),
    "confirm-resign": () => {
      closeDialogs();
      matches.session?.resign();
    },
    "hint-more": async () => {
      const dialog = await showLazily(
        "hint",
        import("./views/every-move.js"),
        "common/styles/advice",
        "table/styles/hint",
      );
      dialog?.drawEveryMove(state);
    },
    "guide-again": () => {
      closeDialogs();
      guide.start();
    },
  };
  for (const sample of document.querySelectorAll("label[data-back]")) sample.append(cardBack());
  for (const [id, open] of Object.entries(openers)) byId(id).addEventListener("click", open);
  for (const button of document.querySelectorAll(".open-sheet")) {
    button.addEventListener("click", () => showSheet(state));
  }
  document.querySelectorAll("dialog").forEach(closeOnRequest);
}
