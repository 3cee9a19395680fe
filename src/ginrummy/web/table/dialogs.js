/** Opening and closing the dialogs, and asking before a match is left. */

import { byId, el, setText } from "../common/dom.js";
import { _ } from "../common/language.js";
import { levelName } from "../common/seats.js";
import { rulesName } from "../common/terms.js";

/** @import { Choice, Matches } from "./matches.js" */

export const NOT_LOADED = _(
  "This could not be loaded. Check your connection, and reload this page.",
);

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {string} id */
export function show(id) {
  closeDialogs();
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

/**
 * Open a dialog at once, although its script is not part of the first load.
 * @template M
 * @param {string} name @param {Promise<M>} script
 * @returns {Promise<M | void>} nothing if it cannot be had, which the dialog says
 */
export async function showLazily(name, script) {
  const box = byId(`${name}-dialog`);
  const wait =
    box.querySelector(".wait") ?? el("p", { class: "wait", role: "status" }, _("Loading…"));
  box.querySelector("header")?.after(wait);
  show(box.id);
  try {
    const module = await script;
    wait.remove();
    return module;
  } catch {
    setText(wait, NOT_LOADED);
  }
}

/** @param {Matches} matches @param {Choice} choice */
export async function askForMatch(matches, choice) {
  const start = (changes = {}) => {
    closeDialogs();
    matches.start({ ...choice, ...changes });
  };
  if (choice.level === "friend") {
    const dialog = await showLazily("friends", import("../friend/dialog.js"));
    return dialog?.drawFriends(choice, matches.current, start);
  }
  const view = matches.session?.view;
  const withFriend = matches.current?.kind === "friend";
  // From practice or a friend, the match that would be left is out of sight, so always ask.
  if (!view?.practice && !withFriend && (!view?.started || view.winner)) return start();
  const names = { rules: rulesName(choice.rules), level: levelName(choice.level) };
  setText(byId("new-terms"), _("{rules}, at {level}.", names));
  byId("stays-open").hidden = !withFriend || Boolean(view?.winner);
  byId("confirm-new").onclick = () => start();
  show("confirm-dialog");
}

// Each closes on its button or its backdrop.
for (const box of document.querySelectorAll("dialog")) {
  // A press on the dialog itself, not on its content, is on the backdrop. A drag that only begins
  // or ends there, as in selecting text, makes a click too.
  let onBackdrop = false;
  box.addEventListener("pointerdown", ({ target }) => {
    onBackdrop = target === box;
  });
  box.addEventListener("pointerup", ({ target }) => {
    onBackdrop &&= target === box;
  });
  box.addEventListener("click", ({ target }) => {
    const onButton = target instanceof Element && target.closest(".close, .dismiss");
    if (target === box ? onBackdrop : onButton) box.close();
  });
}
