/** A page's content, or what stands in for it. */

import { ApiError } from "./api.js";
import { claimForm } from "./claim.js";
import { linkButton } from "./controls.js";
import { byId, el } from "./dom.js";
import { tableLink } from "./frame.js";
import { _ } from "./language.js";
import { inWords } from "./requests.js";

const NO_HELP = _(
  "The key was accepted, but this is still out of reach. It belongs to someone else, or has been removed.",
);

/**
 * What stands in for content that is not there, and where to go instead.
 * @param {string} title @param {string} text
 */
export function emptyState(title, text, href = tableLink(), action = _("Play a hand")) {
  return el(
    "section",
    { class: "panel empty" },
    el("h2", {}, title),
    el("p", {}, text),
    linkButton(action, href, "primary"),
  );
}

/**
 * In place of something that is out of this browser's reach. With a key, the page tries again.
 * @param {Parameters<typeof emptyState>} words
 */
export function keyWanted(...words) {
  const panel = emptyState(...words);
  const elsewhere = panel.lastElementChild;
  elsewhere?.classList.remove("primary");
  const form = claimForm(_("Your recovery key"), () => {
    history.replaceState({ claimed: true }, "");
    location.reload();
  });
  if (history.state?.claimed) form.lastElementChild?.append(NO_HELP);
  elsewhere?.before(form);
  return panel;
}

/** @param {string} href @param {string} action */
export const matchNotFound = (href, action) =>
  keyWanted(
    _("That match was not found"),
    _(
      "A match opens only for those who played it. If you did, open this link in the browser that you played in, or enter your recovery key.",
    ),
    href,
    action,
  );

/** @param {ApiError} error */
function notLoaded(error) {
  const here = location.pathname + location.search;
  return emptyState(_("This could not be loaded"), inWords(error), here, _("Try again"));
}

/** Fill the page's #content, or say why not. @param {() => Promise<Node[]>} build */
export async function showContent(build) {
  const content = byId("content");
  try {
    content.replaceChildren(...(await build()));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    content.replaceChildren(
      error.status === 404 ? matchNotFound("/progress", _("See your matches")) : notLoaded(error),
    );
  }
  content.removeAttribute("aria-busy");
}
