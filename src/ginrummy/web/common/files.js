/** Saving a file. In an iPhone's Home Screen app, a download opens a preview with no way back. */

import { el } from "./dom.js";
import { _ } from "./language.js";

const NO_SHEET = _(
  "Files cannot be saved from the Home Screen app at this address. Open the game in Safari to save one.",
);

const inHomeScreenApp = () => "standalone" in navigator && navigator.standalone === true;

/** @param {string} text @param {...HTMLElement} buttons */
function tell(text, ...buttons) {
  const close = el("button", { class: "button" }, _("Close"));
  const form = el("form", { class: "actions", method: "dialog" }, ...buttons, close);
  const dialog = el(
    "dialog",
    { class: "panel", "aria-label": _("Saving") },
    el("p", {}, text),
    form,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/** @param {File} file */
async function share(file) {
  const files = [file];
  if (!navigator.canShare?.({ files })) return void tell(NO_SHEET);
  await navigator.share?.({ files }).catch(({ name }) => {
    if (name === "AbortError") return;
    // The sheet opens only just after a tap, and fetching the file may have taken longer.
    const again = el("button", { class: "button primary" }, _("Save it"));
    again.addEventListener("click", () => share(file));
    tell(_("Your file is ready."), again);
  });
}

/** @param {File} file */
export function saveFile(file) {
  if (inHomeScreenApp()) return share(file);
  el("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @param {string} url */
async function shareDownload(url) {
  const leaving = new AbortController();
  const waiting = tell(_("Fetching your file…"));
  waiting.addEventListener("close", () => leaving.abort());
  try {
    const response = await fetch(url, { signal: leaving.signal });
    if (!response.ok) throw new Error(response.statusText);
    const name = response.headers.get("Content-Disposition")?.match(/"(.+)"/)?.[1];
    const file = new File([await response.blob()], name ?? "ginrummy.json", {
      type: "application/json",
    });
    waiting.close();
    await share(file);
  } catch {
    if (!waiting.open) return;
    waiting.close();
    tell(_("The file could not be fetched. Check your connection and try again."));
  }
}

addEventListener("click", (click) => {
  const link = click.target instanceof Element && click.target.closest("a[download]");
  if (!(link instanceof HTMLAnchorElement && inHomeScreenApp())) return;
  click.preventDefault();
  shareDownload(link.href);
});
