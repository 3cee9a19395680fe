/** Sending a friend the link to the match that waits for them. */

import { copyFrom } from "../common/copy.js";
import { byId, setText } from "../common/dom.js";
import { _ } from "../common/language.js";
import { Links, linkField } from "../common/links.js";
import { addressOf } from "../common/place.js";

const TEXT = _("Our Gin Rummy match is waiting for you.");

/** @param {string} url @returns {Promise<boolean>} whether the share sheet was shown */
async function share(url) {
  if (!("share" in navigator)) return false;
  return navigator.share?.({ text: TEXT, url }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/** By the share sheet; or by a dialog where there is none, or there is more to say. @param {string} id @param {() => void} showDialog */
export async function nudge(id, showDialog) {
  const links = await Links.load();
  const link = () => links.to(addressOf(id));
  if (!links.inDoubt && (await share(link()))) return;

  const [field, status] = [linkField("nudge-link"), byId("nudge-status")];
  function draw() {
    field.value = link();
    setText(status, "");
  }
  byId("nudge-address").replaceChildren(field, ...links.notes(draw));
  byId("nudge-share").hidden = !("share" in navigator);
  byId("nudge-share").onclick = () => share(link());
  byId("nudge-copy").onclick = async () =>
    setText(status, (await copyFrom(field)) ? _("Link copied.") : _("Copy the link from its box."));
  draw();
  showDialog();
}
