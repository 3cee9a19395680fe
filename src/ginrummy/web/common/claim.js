/** Entering a recovery key or a transfer code, wherever a history is missed. */

import { ApiError, request } from "./api.js";
import { el } from "./dom.js";
import { pointBackToTheTable } from "./frame.js";
import { _ } from "./language.js";
import { forgetPlace } from "./place.js";
import { sync } from "./remembered.js";
import { attempt } from "./requests.js";

const CODE_LENGTH = 12;
const NO_COOKIE = _(
  "The game needs a cookie to know you by. Allow cookies for this site, and try again.",
);

/** Also where its link or its whole file was pasted. @param {string} text */
export const keyIn = (text) => text.match(/\b([A-Z\d]{4}-){5}[A-Z\d]{4}\b(?!-)/i)?.[0];

/** A key that was just made or used is this visitor's, unless the browser has dropped the cookie. */
export async function checkKeyIsOurs() {
  const { made_at: madeAt } = await request("GET", "/api/visitor/key");
  if (!madeAt) throw new ApiError(403, { detail: NO_COOKIE });
}

/**
 * @param {string} label
 * @param {(message: HTMLElement) => unknown} onJoined
 */
export function claimForm(label, onJoined) {
  const message = el("p", { id: "claimed", class: "message", role: "status" });
  const field = el("input", {
    id: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "aria-describedby": message.id,
  });
  const form = el(
    "form",
    { id: "claim" },
    el("label", { for: field.id }, label),
    el("div", { class: "field" }, field, el("button", { class: "button" }, _("Use it here"))),
    message,
  );

  async function claim() {
    const code = keyIn(field.value) ?? field.value.slice(0, 100);
    await request("POST", "/api/visitor/claim", { code });
    if (code.replace(/\W/g, "").length > CODE_LENGTH) await checkKeyIsOurs();
    field.value = "";
    // The table may have dealt this browser a match, which is not the one that is wanted.
    forgetPlace();
    pointBackToTheTable();
    await sync();
    await onJoined(message);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(message, claim);
  });
  return form;
}
