/** Making a link to a hand, and withdrawing it. */

import { matchPath, request } from "../common/api.js";
import { button } from "../common/controls.js";
import { copyFrom } from "../common/copy.js";
import { byId, setText } from "../common/dom.js";
import { _ } from "../common/language.js";
import { Links } from "../common/links.js";
import { ignoreTaps } from "../common/pause.js";
import { attempt } from "../common/requests.js";
import { message } from "./finished.js";

/** @param {string} token @param {string} [played] the match in which the visitor played its deal */
export const sharedLink = (token, played) =>
  `/shared?${new URLSearchParams(played ? { token, played } : { token })}`;

/** @param {string} token */
export const sharedPath = (token) => `/api/shared/${encodeURIComponent(token)}`;

/** @param {string} match @param {number} hand */
export function shareButton(match, hand) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("sharing"));
  const field = /** @type {HTMLInputElement} */ (byId("share-link"));
  const outcome = byId("share-outcome");
  let token = "";

  async function share() {
    const links = await Links.load();
    ({ token } = await request("POST", `${matchPath(match, hand)}/share`));
    function drawLink() {
      field.value = links.to(sharedLink(token));
      outcome.replaceChildren();
    }
    byId("share-address").replaceChildren(...links.notes(drawLink));
    drawLink();
    dialog.showModal();
    ignoreTaps();
    field.select();
  }

  async function copy() {
    setText(outcome, (await copyFrom(field)) ? _("Copied.") : _("Copy the link from the box."));
    outcome.classList.add("success");
  }

  async function withdraw() {
    await request("DELETE", sharedPath(token));
    dialog.close();
    message.classList.add("success");
    setText(message, _("The link has been withdrawn."));
  }

  byId("copy-link").addEventListener("click", copy);
  byId("withdraw").addEventListener("click", () => attempt(outcome, withdraw));
  return button(_("Share this hand"), () => attempt(message, share), "primary");
}
