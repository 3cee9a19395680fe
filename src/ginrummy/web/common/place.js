/** Which match this tab is at: in the address, and noted for the way back from elsewhere. */

import { pageAddress } from "./site.js";
import { load, save } from "./storage.js";

/** @import { MatchView as View } from "./api-types.js" */

/** @param {string | null} id */
export const addressOf = (id) => pageAddress(id ? `/?match=${encodeURIComponent(id)}` : "/");

export const matchInAddress = () => new URLSearchParams(location.search).get("match");

/** The last match in this tab that was not practice. @returns {string | null} */
export const ownMatch = () => load("match", "session");

/** @param {string} id */
export const noteOwnMatch = (id) => save("match", id, "session");

/** Where a practice hand is looked at: the shared hand, or the review of the player's own. @param {View} view */
export const sourceOf = ({ id, practice }) =>
  practice?.shared
    ? `/shared?token=${practice.shared}&played=${id}`
    : `/review?match=${practice?.match}&hand=${practice?.hand}`;

/** Once a shared deal is played or left, the way back leads to the player's own match. */
export const leaveSharedDeal = () => save("table", ownMatch(), "session");

/** @param {{id: string, practice?: View["practice"], result: object | null}} match */
export function notePlace({ id, practice, result }) {
  history.replaceState(null, "", addressOf(id));
  if (practice?.shared && result) leaveSharedDeal();
  else save("table", id, "session");
  if (!practice) noteOwnMatch(id);
}

/** @param {string} [id] only if it is this match */
export function forgetPlace(id) {
  for (const key of ["table", "match"]) {
    if (!id || load(key, "session") === id) save(key, null, "session");
  }
}
