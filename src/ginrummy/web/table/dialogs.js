/** Opening and closing the dialogs, and asking before a match is left. */

import { byId, capitalise, el, loadStyles, setText } from "../common/dom.js";
import { rulesName } from "../common/terms.js";

/** @import { Matches } from "./matches.js" */
/** @import { Choice } from "./types.js" */

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {string} id */
export function show(id) {
  closeDialogs();
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

/**
 * Open a dialog at once, although its script and styles are not part of the first load.
 * @template M
 * @param {string} name @param {Promise<M>} script @param {...string} styles
 * @returns {Promise<M | void>} nothing if they cannot be had, which the dialog says
 */
export async function showLazily(name, script, ...styles) {
  const box = byId(`${name}-dialog`);
  const wait = box.querySelector(".wait") ?? el("p", { class: "wait", role: "status" }, "Loading…");
  box.querySelector("header")?.after(wait);
  show(box.id);
  try {
    const [module] = await Promise.all([script, loadStyles(...styles)]);
    wait.remove();
    return module;
  } catch {
    setText(wait, "This could not be loaded. Check your connection, and reload this page.");
  }
}

/** @param {Matches} matches @param {Choice} choice */
export async function offerFriends(matches, choice) {
  const dialog = await showLazily("friends", import("../friend/dialog.js"), "friend/friend");
  dialog?.drawFriends(matches, choice);
}

/** @param {Matches} matches @param {Choice} choice */
export function askForMatch(matches, choice) {
  if (choice.level === "friend") return offerFriends(matches, choice);
  const view = matches.session?.view;
  const withFriend = matches.current?.kind === "friend";
  const start = () => {
    closeDialogs();
    matches.start(choice);
  };
  // From practice or a friend, the match that would be left is out of sight, so always ask.
  if (!view?.practice && !withFriend && (!view?.started || view.winner)) return start();
  setText(byId("new-terms"), `${rulesName(choice.rules)}, at ${capitalise(choice.level)}.`);
  byId("stays-open").hidden = !withFriend || Boolean(view?.winner);
  byId("confirm-new").onclick = start;
  show("confirm-dialog");
}

/** Open the rules or the level menu. @param {Matches} matches @param {"rules" | "level"} what */
export function offerChoice(matches, what) {
  const current = matches.choice;
  for (const option of byId(`${what}-options`).querySelectorAll("button")) {
    const chosen = option.value === current[what];
    option.setAttribute("aria-pressed", String(chosen));
    option.toggleAttribute("autofocus", chosen);
    if (option.hasAttribute("aria-haspopup")) continue;
    option.onclick =
      chosen && option.value !== "friend"
        ? closeDialogs
        : () => askForMatch(matches, { ...current, [what]: option.value });
  }
  show(`${what}-dialog`);
}

/** Close on its button or its backdrop. @param {HTMLDialogElement} box */
export function closeOnRequest(box) {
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
    if (
      target === box ? onBackdrop : target instanceof Element && target.closest(".close, .dismiss")
    )
      box.close();
  });
}
