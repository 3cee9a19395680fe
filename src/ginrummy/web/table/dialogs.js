/** Opening and closing the dialogs, and asking before a match is left. */

import { byId, el, setText } from "../common/dom.js";
import { DOUBLE_TAP_MS } from "../common/double-taps.js";
import { _ } from "../common/language.js";
import { nameAndLevel, sideOf } from "../common/seats.js";
import { rulesName } from "../common/terms.js";

/** @import { Choice, Matches } from "./matches.js" */
/** @import { View } from "./state.js" */

export const NOT_LOADED = _("This could not be loaded. Check your connection, and try again.");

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
  const wait = box.querySelector(".wait") ?? el("p", { class: "wait", role: "status" });
  setText(wait, _("Loading…"));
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

/** The choice that is being checked or dealt: a second press for it does nothing. @type {string | null} */
let pending = null;

/** @param {Matches} matches @param {Choice} choice */
async function start(matches, choice) {
  const wanted = JSON.stringify(choice);
  pending = wanted;
  closeDialogs();
  await matches.start(choice);
  if (pending === wanted) pending = null;
}

/** Names the match that would be left, when it is not the one at the table. */
const elsewhere = el("span", { id: "left-elsewhere" });
byId("new-terms").after(" ", elsewhere);

/** @param {View} match */
const inProgress = ({ level, games, game }) =>
  _(
    "You have a match in progress against {opponent}, at {yours}–{theirs}. “Keep playing” opens it.",
    { opponent: nameAndLevel(level ?? ""), yours: games[game].you, theirs: sideOf(games[game]) },
  );

/** @param {Matches} matches @param {Choice} choice @param {View | null} [left] the match in progress */
export function askBeforeLeaving(matches, choice, left) {
  const { current } = matches;
  const hidden = left && left.id !== current?.id ? left : null;
  const names = { rules: rulesName(choice.rules), opponent: nameAndLevel(choice.level) };
  setText(byId("new-terms"), _("{rules}, against {opponent}.", names));
  setText(elsewhere, hidden ? inProgress(hidden) : "");
  byId("stays-open").hidden = current?.kind !== "friend" || Boolean(matches.session?.view.winner);
  byId("keep-playing").onclick = () => hidden && matches.goTo(hidden.id);
  byId("confirm-new").onclick = () => start(matches, choice);
  show("confirm-dialog");
  // It opens when the server has answered, perhaps under a finger that is already on its way.
  const { style } = byId("confirm-new");
  style.pointerEvents = "none";
  setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

/** Every way of starting a match comes here. @param {Matches} matches @param {Choice} choice */
export async function askForMatch(matches, choice) {
  if (choice.level === "friend") {
    const dialog = await showLazily("friends", import("../friend/dialog.js"));
    return dialog?.drawFriends(choice, matches.current, (changes) =>
      start(matches, { ...choice, ...changes }),
    );
  }
  const wanted = JSON.stringify(choice);
  closeDialogs();
  if (pending === wanted) return;
  pending = wanted;
  const { ask, left } = await matches.atStake();
  if (pending !== wanted) return;
  pending = null;
  if (ask) askBeforeLeaving(matches, choice, left);
  else await start(matches, choice);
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
