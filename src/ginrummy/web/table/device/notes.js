/** The note on the table in which the device speaks: of its loading, the server, or a refused match. */

import { button } from "../../common/controls.js";
import * as journals from "../../common/device/journals.js";
import { onWait } from "../../common/device/python.js";
import { onUpkeep } from "../../common/device/upkeep.js";
import { byId, el, redraw } from "../../common/dom.js";
import { _, percent } from "../../common/language.js";
import { load, save } from "../../common/storage.js";
import { announce } from "../output.js";

/** @import { Store } from "../state.js" */
/** @typedef {{text: string, share?: number, action?: [string, () => unknown], key?: string}} Note one with a key can be closed */

/** @returns {string[]} */
const closed = () => load("closedNotes", "session") ?? [];

/** @param {Store} store @returns {() => Note | null} */
function loading(store) {
  /** @type {import("../../common/device/python.js").Wait} */
  let wait = null;
  onWait((now) => {
    const rounded = now?.share === undefined ? now : { share: Math.floor(100 * now.share) / 100 };
    if (JSON.stringify(rounded) === JSON.stringify(wait)) return;
    wait = rounded;
    store.update(wait?.share ? { trouble: "" } : {});
  });
  return () => {
    if (!wait || !(store.state.busy || store.state.hintWait)) return null;
    const text = wait.share === undefined ? _("Getting the game ready…") : _("Fetching the game…");
    return { ...wait, text };
  };
}

/** @param {Store} store @returns {() => Note | null} */
function refusal(store) {
  /** @type {string | undefined} */
  let refused;
  onUpkeep(async () => {
    const now = (await journals.list().catch(() => [])).find(({ refusal }) => refusal)?.id;
    if (now === refused) return;
    refused = now;
    store.update();
  });
  const text = _("The server did not accept a match from this device.");
  const seeWhy = () => byId("menu-device").click();
  return () => (refused ? { text, action: [_("See why"), seeWhy], key: refused } : null);
}

/** @param {Note} note @param {Store} store */
function parts({ text, share, action, key }, store) {
  const close = el("button", { class: "button quiet close", "aria-label": _("Not now") });
  close.onclick = () => {
    save("closedNotes", [...closed(), key], "session");
    store.update();
  };
  const bar = share !== undefined && el("progress", { value: share, "aria-label": text });
  const line = el("p", {}, text, bar && ` ${percent(share)}`, bar);
  return [line, ...(action ? [button(...action, "primary")] : []), ...(key ? [close] : [])];
}

/** One at a time. @param {Store} store @param {() => Note | null} ofTheServer */
export function showNotes(store, ofTheServer) {
  const box = byId("device-note");
  const sources = [loading(store), refusal(store), ofTheServer];
  store.onUpdate(({ deviceNote }) => {
    const note = sources
      .map((source) => source())
      .find((one) => one && !closed().includes(`${one.key}`));
    if (note) redraw(box, note, () => parts(note, store));
    box.classList.toggle("offer", Boolean(note?.action));
    if ((note?.text ?? "") === deviceNote) return;
    if (note) announce(note.text);
    store.update({ deviceNote: note?.text ?? "" });
  });
}
