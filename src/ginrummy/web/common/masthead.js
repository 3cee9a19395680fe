/** On the pages around the table: the button to the open matches, shown while there are any. */

import { byId, setText } from "./dom.js";
import { needsALook, waitsForYou } from "./friends.js";
import { _ } from "./language.js";
import { drawOpenMatches, markButton } from "./open-matches.js";
import { chime } from "./sound.js";

/** @import { OpenMatch } from "./api-types.js" */

const button = byId("friends");
const dialog = /** @type {HTMLDialogElement} */ (byId("friends-dialog"));
button.addEventListener("click", () => dialog.showModal());

/** @param {OpenMatch[]} matches @param {OpenMatch[]} changed */
export function showFriends(matches, changed) {
  drawOpenMatches(byId("friends-list"), matches);
  markButton(button, matches);
  setText(
    byId("friends-label"),
    matches.some(waitsForYou) ? _("A friend is waiting") : _("Friends"),
  );
  button.hidden = !matches.length;
  const title = document.title.replace(/^● /, "");
  document.title = matches.some(needsALook) ? `● ${title}` : title;
  chime(changed);
}
