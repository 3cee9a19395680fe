/** The table on a device that keeps the game: its requests, its notes, and the way to a review. */

import { askServer, backOff, matchPath, reroute } from "../../common/api.js";
import { button } from "../../common/controls.js";
import * as journals from "../../common/device/journals.js";
import { onWait, warmUpCoach } from "../../common/device/python.js";
import { keepFiles, onUpkeep, sendFinished } from "../../common/device/upkeep.js";
import { byId, el, redraw } from "../../common/dom.js";
import { _, percent } from "../../common/language.js";
import { SERVED } from "../../common/site.js";
import { load, save } from "../../common/storage.js";
import { closeDialogs } from "../dialogs.js";
import { announce } from "../output.js";
import { whyNoReview } from "./matches.js";
import { answer, canPlay, goingOn, onServer } from "./routes.js";

/** @import { Wait } from "../../common/device/python.js" */
/** @import { Matches } from "../matches.js" */
/** @import { Store } from "../state.js" */
/** @typedef {{text: string, share?: number, action?: [string, () => unknown], key?: string}} Note one with a key can be closed */

const LOOK_AGAIN_MS = 10_000;
/** The coach loads while the player looks at their cards. */
const COACH_AFTER_MS = 1500;

/** @param {Store} store @param {Matches} matches */
function showNotes(store, matches) {
  const { state } = store;
  /** @type {Wait} */
  let wait = null;
  let serverBack = false;
  /** @type {string | undefined} */
  let refused;
  const closed = () => /** @type {string[]} */ (load("closedNotes", "session") ?? []);

  /** @returns {Note[]} */
  function notes() {
    const { view } = state;
    const { id: other } = onServer();
    const here = SERVED && view?.offline;
    const why = other
      ? _("With no connection, this match is on your device. Your other match is safe.")
      : _("With no connection, this match is played on your device.");
    const all = [
      wait &&
        (state.busy || state.hintWait) && {
          ...wait,
          text: wait.share === undefined ? _("Getting the game ready…") : _("Fetching the game…"),
        },
      here &&
        serverBack &&
        other && {
          text: _("You are online again, and your other match is waiting."),
          action: [_("Go there"), () => matches.goTo(other)],
          key: `back ${view.id}`,
        },
      here && !view.started && { text: why, key: `why ${view.id}` },
      refused && {
        text: _("The server did not accept a match from this device."),
        action: [_("See why"), () => byId("menu-device").click()],
        key: `refused ${refused}`,
      },
    ];
    return /** @type {Note[]} */ (all.filter(Boolean));
  }

  /** @param {Note} note */
  function parts({ text, share, action, key }) {
    const close = el("button", { class: "button quiet close", "aria-label": _("Not now") });
    close.onclick = () => {
      save("closedNotes", [...closed(), key], "session");
      store.update();
    };
    const bar = share !== undefined && el("progress", { value: share, "aria-label": text });
    const line = el("p", {}, text, bar && ` ${percent(share)}`, bar);
    return [line, ...(action ? [button(...action, "primary")] : []), ...(key ? [close] : [])];
  }

  let said = "";
  store.onUpdate(() => {
    const note = notes().find(({ key }) => !key || !closed().includes(key));
    if (note) redraw(byId("device-note"), note, () => parts(note));
    if (note && note.text !== said) announce(note.text);
    said = note?.text ?? "";
    if (state.deviceNote !== said) store.update({ deviceNote: said });
  });
  onWait((now) => {
    const rounded = now?.share === undefined ? now : { share: Math.floor(100 * now.share) / 100 };
    if (JSON.stringify(rounded) === JSON.stringify(wait)) return;
    wait = rounded;
    store.update();
  });
  onUpkeep(async () => {
    const now = (await journals.list().catch(() => [])).find(({ refusal }) => refusal)?.id;
    if (now === refused) return;
    refused = now;
    store.update();
  });

  async function watchServer() {
    for (;;) {
      await backOff(LOOK_AGAIN_MS);
      const { id } = onServer();
      const there = id && state.view?.offline && askServer("GET", matchPath(id)).catch(() => null);
      const view = await there;
      if (serverBack === Boolean(view && !view.winner)) continue;
      serverBack = !serverBack;
      store.update();
    }
  }
  if (SERVED) watchServer();
}

/** While a match on the server is cut off. @param {Store} store @param {Matches} matches */
function offerMatchHere(store, matches) {
  const offer = byId("play-here");
  let cutOff = false;
  store.onUpdate(async ({ cutOff: now }) => {
    if (now === cutOff) return;
    cutOff = now;
    offer.hidden = !(now && (await canPlay()));
    store.update();
  });
  offer.onclick = async () => {
    if (!store.state.cutOff) return;
    store.update({ cutOff: false });
    const own = goingOn(await journals.list().catch(() => []));
    if (own) return matches.goTo(own.id);
    const against = matches.current?.kind === "computer" ? null : load("lastChoice");
    const choice = against ?? matches.choice;
    const level = choice.level === "friend" ? "intermediate" : choice.level;
    matches.start({ ...choice, level, onDevice: true });
  };
}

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
  showNotes(store, matches);
  afterTheDeal(store);
  if (!SERVED) return;
  offerMatchHere(store, matches);
  guardReviews(store);
  sendFinished();
}
