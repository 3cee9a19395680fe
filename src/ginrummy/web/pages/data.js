/** A visitor's data: joining devices by a code, and deleting everything. */

import { request } from "../common/api.js";
import { byId, el } from "../common/dom.js";
import { pointBackToTheTable } from "./frame.js";
import { attempt } from "./requests.js";
import { listShares } from "./shares.js";
import { counted } from "./words.js";

const issued = byId("issued");
const codeInput = /** @type {HTMLInputElement} */ (byId("code"));
const confirmation = /** @type {HTMLDialogElement} */ (byId("confirm"));
let expiry = 0;

async function getCode() {
  const { code, expires_in: seconds } = await request("POST", "/api/visitor/code");
  const minutes = counted(Math.round(seconds / 60), "minute");
  issued.replaceChildren(
    el("p", { class: "transfer-code", translate: "no" }, code),
    el(
      "p",
      { class: "note" },
      `Open this page on the new device and enter this within ${minutes}. `,
      "It works once. Keep it to yourself: whoever uses it can play, read and delete your matches.",
    ),
  );
  clearTimeout(expiry);
  const expired = el(
    "p",
    { class: "note" },
    "That code has expired. Get another when you need it.",
  );
  expiry = setTimeout(() => issued.replaceChildren(expired), 1000 * seconds);
}

/** @param {HTMLElement} message @param {...(Node | string)} content */
function succeed(message, ...content) {
  message.classList.add("success");
  message.replaceChildren(...content);
}

async function claim() {
  await request("POST", "/api/visitor/claim", { code: codeInput.value });
  codeInput.value = "";
  const link = el("a", { href: "/progress" }, "See your matches");
  listShares();
  succeed(byId("claimed"), "Joined. Both devices now share one history. ", link);
}

function clearBrowser() {
  try {
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage)) {
        if (key.startsWith("ginrummy.")) storage.removeItem(key);
      }
    }
  } catch {
    // Blocked storage holds nothing.
  }
}

async function deleteEverything() {
  await request("DELETE", "/api/visitor");
  clearBrowser();
  pointBackToTheTable();
  clearTimeout(expiry);
  issued.replaceChildren();
  byId("claimed").replaceChildren();
  listShares();
  succeed(byId("deleted"), "All your data has been deleted.");
}

listShares();
byId("get-code").addEventListener("click", () => attempt(byId("code-problem"), getCode));
byId("claim").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(byId("claimed"), claim);
});
byId("delete").addEventListener("click", () => confirmation.showModal());
byId("really-delete").addEventListener("click", () => attempt(byId("deleted"), deleteEverything));
