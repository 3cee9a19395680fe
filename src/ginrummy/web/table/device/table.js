/** The table on a device that keeps the game: connects its requests, its notes and its upkeep. */

import { reroute } from "../../common/api.js";
import * as journals from "../../common/device/journals.js";
import { warmUpCoach } from "../../common/device/python.js";
import { keepFiles, sendFinished } from "../../common/device/upkeep.js";
import { SERVED } from "../../common/site.js";
import { closeDialogs } from "../dialogs.js";
import { whyNoReview } from "./matches.js";
import { offerMatchHere, watchServer } from "./meanwhile.js";
import { showNotes } from "./notes.js";
import { answer } from "./routes.js";

/** @import { Matches } from "../matches.js" */
/** @import { Store } from "../state.js" */

/** The coach loads while the player looks at their cards. */
const COACH_AFTER_MS = 1500;

/** A review's link is followed only once the server has the match. @param {Store} store */
function guardReviews(store) {
  addEventListener("click", async (click) => {
    const link = click.target instanceof Element && click.target.closest('a[href^="/review"]');
    const { view } = store.state;
    if (!(link instanceof HTMLAnchorElement && view?.offline)) return;
    click.preventDefault();
    if (view.winner) await sendFinished();
    const match = await journals.read(view.id).catch(() => {});
    if (!match) return location.assign(link.href);
    closeDialogs();
    store.tell(whyNoReview(match.listed));
  });
}

/** What can wait until the first hand is on show. @param {Store} store */
function afterTheDeal(store) {
  let [begun, warmed, persisted] = [false, false, SERVED];
  store.onUpdate(({ view, busy }) => {
    if (busy) return;
    if (!begun) keepFiles();
    if (view?.offline && !warmed) setTimeout(warmUpCoach, COACH_AFTER_MS);
    // Firefox asks the player, so a static site waits until there is something to lose.
    if (view?.winner && !persisted) navigator.storage?.persist?.();
    [begun, warmed] = [true, warmed || Boolean(view?.offline)];
    persisted ||= Boolean(view?.winner);
  });
}

let inUse = false;

/** @param {Store} store @param {Matches} matches */
export function useDevice(store, matches) {
  if (inUse) return;
  inUse = true;
  reroute(answer);
  showNotes(store, SERVED ? watchServer(store, matches) : () => null);
  afterTheDeal(store);
  if (!SERVED) return;
  offerMatchHere(store, matches);
  guardReviews(store);
  sendFinished();
}
