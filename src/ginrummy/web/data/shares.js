/** The visitor's shared hands, each with a way to withdraw its link. */

import { request } from "../common/api.js";
import { button } from "../common/controls.js";
import { byId, el, setText } from "../common/dom.js";
import { _ } from "../common/language.js";
import { attempt, get } from "../common/requests.js";
import { when } from "../common/words.js";
import { sharedLink, sharedPath } from "../review/share.js";

/** @param {import("../common/api-types.js").SharedHand} share */
function row({ token, hand, shared_at: time }) {
  const message = byId("withdrawn");
  const label = _("Hand {hand}, shared {date}", { hand, date: when(time) });
  const link = el("a", { href: sharedLink(token) }, label);
  const control = button(_("Withdraw"), () => attempt(message, withdraw));
  async function withdraw() {
    await request("DELETE", sharedPath(token));
    // The row stays, so that a second press cannot land on the next link's button.
    control.disabled = true;
    link.removeAttribute("href");
    message.classList.add("success");
    setText(message, _("The link has been withdrawn."));
  }
  return el("li", {}, link, control);
}

export async function listShares() {
  const { shares } = await get("/api/shares");
  byId("share-list").replaceChildren(...shares.map(row));
  byId("no-shares").hidden = shares.length > 0;
}
