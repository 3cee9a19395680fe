/** The recovery key on the page of a visitor's data: making it, and showing it to keep. */

import { request } from "../common/api.js";
import { checkKeyIsOurs } from "../common/claim.js";
import { copyFrom } from "../common/copy.js";
import { byId, setText } from "../common/dom.js";
import { saveFile } from "../common/files.js";
import { _ } from "../common/language.js";
import { Links } from "../common/links.js";
import { attempt, get, query } from "../common/requests.js";
import { load, save } from "../common/storage.js";
import { when } from "../common/words.js";

const message = byId("key-message");
const field = /** @type {HTMLTextAreaElement} */ (byId("key"));
const question = /** @type {HTMLDialogElement} */ (byId("confirm-key"));

/** The server keeps only a hash, so the key can be shown again only where it was made. */
export async function showKey() {
  const { made_at: madeAt } = await get("/api/visitor/key");
  const copy = load("key");
  await draw(madeAt, madeAt && copy?.made_at === madeAt ? copy.key : "");
}

/** @param {string | null} madeAt @param {string} key empty if this browser does not have it */
async function draw(madeAt, key) {
  if (key !== field.value) message.replaceChildren(); // it may say that the old one was copied
  field.value = key;
  byId("make-key").hidden = Boolean(madeAt);
  byId("replace-key").hidden = !madeAt;
  byId("key-card").hidden = byId("key-actions").hidden = !key;
  byId("key-elsewhere").hidden = !madeAt || Boolean(key);
  if (madeAt) {
    const words = _("Your key of {date} still works, but this browser has no copy of it.", {
      date: when(madeAt),
    });
    setText(byId("key-elsewhere"), words);
  }
  const code = /** @type {HTMLImageElement} */ (byId("key-code"));
  code.hidden = true;
  byId("key-address").replaceChildren();
  if (!key) return;
  const links = await Links.load(get);
  if (links.loopback) {
    const words = _(
      "Enter it under Your data. There is no code to scan, as this game can be reached from this computer only.",
    );
    return setText(byId("key-place"), words);
  }
  async function drawLink() {
    setText(byId("key-place"), _("Enter it at {address}", { address: links.to("/data") }));
    const { qr } = await query("/api/links", { path: `/data#key=${key}`, origin: links.origin });
    Object.assign(code, { src: qr, hidden: false });
  }
  byId("key-address").replaceChildren(...links.notes(drawLink));
  await drawLink();
}

async function makeKey() {
  const made = await request("POST", "/api/visitor/key");
  await checkKeyIsOurs();
  save("key", made);
  const drawn = draw(made.made_at, made.key);
  byId("key-card").focus();
  await drawn;
}

/** It is never made unasked over one that another device has made meanwhile. */
async function makeFirstKey() {
  const { made_at: madeAt } = await request("GET", "/api/visitor/key");
  await (madeAt ? showKey() : makeKey());
}

async function copyKey() {
  message.classList.add("success");
  setText(message, (await copyFrom(field)) ? _("Copied.") : _("Copy the key from its box."));
}

function saveKey() {
  const words = ["key-title", "key-place", "key-warning"].map((id) => byId(id).textContent);
  const text = `${words.toSpliced(1, 0, field.value).join("\n\n")}\n`;
  saveFile(new File([text], "gin-rummy-key.txt", { type: "text/plain" }));
}

/** The table's offer leads here, and needs no second press. */
export function makeKeyIfAsked() {
  if (location.hash !== "#make-key") return;
  history.replaceState(null, "", location.pathname);
  attempt(message, makeFirstKey);
}

const presses = {
  "make-key": () => attempt(message, makeFirstKey),
  "replace-key": () => question.showModal(),
  "really-replace": () => attempt(message, makeKey),
  "print-key": () => print(),
  "save-key": saveKey,
  "copy-key": copyKey,
};
for (const [id, press] of Object.entries(presses)) byId(id).addEventListener("click", press);
