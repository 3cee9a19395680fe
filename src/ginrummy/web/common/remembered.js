/**
 * What follows a visitor from device to device: the settings, their own rules and their name.
 * The server has the copy that lasts, and the browser one to start from.
 */

import { request } from "./api.js";
import { load, save } from "./storage.js";

/** @typedef {Record<string, any>} Values */

const PATH = "/api/visitor/settings";

/** @returns {Values} */
function stored() {
  const all = { ...load("settings"), house: load("house"), name: load("name") };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null));
}

let values = stored();
/** Changes that the server does not have yet; null until this browser has compared notes with it. @type {Values | null} */
let unsent = load("unsent");
let syncing = Promise.resolve();
/** @type {(() => void)[]} */
const listeners = [];

export const remembered = () => values;

/** @param {() => void} listener called after a change, made here or elsewhere */
export const onRemembered = (listener) => void listeners.push(listener);

/** @param {Values} changed */
function show(changed) {
  if (JSON.stringify(changed) === JSON.stringify(values)) return;
  values = changed;
  for (const listener of listeners) listener();
}

/** @param {Values} changed */
function store(changed) {
  const { house, name, ...settings } = changed;
  for (const [key, value] of Object.entries({ settings, house, name })) {
    if (value !== undefined) save(key, value);
  }
  show(changed);
}

/** @param {Values | null} changes */
function noteUnsent(changes) {
  unsent = changes;
  save("unsent", changes);
}

async function compareNotes() {
  const { settings: kept } = await request("GET", PATH);
  const sending = unsent;
  if (!sending && !Object.keys({ ...values, ...kept }).length) return;
  store({ ...values, ...kept, ...sending });
  // Only changes are sent: the rest may be out of date, or have been deleted from another device.
  if (sending && !Object.keys(sending).length) return;
  await request("PUT", PATH, { settings: sending ? { ...kept, ...sending } : values });
  const since = Object.entries(unsent ?? {}).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(sending?.[key]),
  );
  noteUnsent(Object.fromEntries(since));
}

/** What cannot be sent now stays noted for the next time. */
export function sync() {
  syncing = syncing.then(compareNotes).catch(() => {});
  return syncing;
}

/** Settles once the server has been asked. */
export const synced = () => syncing;

/** @param {Values} changes */
export function keep(changes) {
  noteUnsent({ ...(unsent ?? values), ...changes });
  store({ ...values, ...changes });
  sync();
}

/** After the browser's storage has changed behind this page's back. */
export function reread() {
  unsent = load("unsent");
  show(stored());
}

addEventListener(
  "storage",
  ({ key }) => /\.(settings|house|name|unsent)$/.test(`${key}`) && reread(),
);
addEventListener("pageshow", ({ persisted }) => persisted && reread());
addEventListener("online", sync);
sync();
