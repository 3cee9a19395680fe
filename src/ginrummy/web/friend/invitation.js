/** The table while it waits for a friend: the link, to share, copy or scan. */

import { ApiError, request } from "../common/api.js";
import { copyFrom } from "../common/copy.js";
import { byId, el, onResize, setText } from "../common/dom.js";
import { tell } from "../table/announce.js";
import { ignoreClosed } from "../table/connection.js";
import { fit } from "../table/views/fit.js";

/** @import { InviteLink } from "../common/api-types.js" */
/** @import { Connection } from "../table/connection.js" */
/** @import { Store } from "../table/state.js" */
/** @import { Invitation } from "../table/types.js" */

const panel = byId("invitation");
const status = el("p", { id: "invitation-status", class: "sentence" });
let listening = false;

const fitText = () => panel.querySelectorAll("p").forEach((text) => void fit(text));

/** @param {string} id @param {string} label @param {() => unknown} action */
function button(id, label, action) {
  const node = el("button", { type: "button", id, class: "button" }, label);
  node.addEventListener("click", action);
  return node;
}

/** @param {InviteLink} link */
function scanOrWarn({ qr, loopback }) {
  if (!loopback) return el("img", { id: "invite-code", src: qr, alt: "The link as a QR code" });
  const text = el(
    "span",
    {},
    el("b", {}, "This link will not work on another device. "),
    "The game is listening on this computer only. To play across your network, start it again with ",
    el("code", {}, "--host 0.0.0.0"),
    " added to its command, and reload this page.",
  );
  return el("p", { id: "loopback", class: "sentence" }, text);
}

/** @param {Store} store @param {InviteLink} link */
function waysToSend(store, { url }) {
  const field = el("input", {
    id: "invite-link",
    value: url,
    readonly: true,
    "aria-label": "Link",
  });
  field.addEventListener("focus", () => field.select());
  const copy = button("invite-copy", "Copy link", async () => {
    const copied = await copyFrom(field);
    tell(store, copied ? "Link copied. Send it to your friend." : "Copy the link from its box.");
  });
  // Closing the share sheet rejects, and is no fault.
  const share = () => navigator.share?.({ text: "Play Gin Rummy with me", url }).catch(() => {});
  const buttons = [...("share" in navigator ? [button("invite-share", "Share", share)] : []), copy];
  buttons[0].classList.add("primary");
  return { field, buttons };
}

/** @param {Store} store */
function drawStatus({ state: { invitation, trouble, notice } }) {
  panel.hidden = !invitation;
  if (!invitation) return;
  const day = new Date(invitation.expires_at).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const waiting = `The cards are dealt when your friend joins. You need not wait here: the link is good until ${day}.`;
  setText(status, trouble || notice || waiting);
  status.classList.toggle("notice", Boolean(trouble || notice));
  fitText();
}

/**
 * @param {Store} store @param {Connection} connection @param {Invitation} invitation
 * @param {() => void} onWithdrawn
 */
export async function showInvitation(store, connection, { id, invite }, onWithdrawn) {
  if (!listening) {
    store.onUpdate(() => drawStatus(store));
    onResize(panel, fitText);
    listening = true;
  }
  const title = el("h2", { id: "invitation-title", tabindex: -1 }, "Send this link to a friend");
  panel.replaceChildren(title, status);
  drawStatus(store);
  title.focus();

  /** @param {Parameters<typeof request>} sent */
  const call = (...sent) =>
    connection
      .call(() => request(...sent))
      .catch((error) => {
        if (!(error instanceof ApiError)) return ignoreClosed(error);
        // If the friend has joined or the link is gone, the table is about to change.
        if (![404, 409].includes(error.status)) tell(store, error.message);
      });
  const origin = encodeURIComponent(location.origin);
  const link = await call("GET", `/api/invites/${invite}/link?origin=${origin}`);
  if (!link) return;
  const { field, buttons } = waysToSend(store, link);
  const withdraw = button("withdraw", "Withdraw", async () => {
    if (await call("POST", `/api/matches/${id}/moves`, { seq: 0, move: "resign" })) onWithdrawn();
  });
  title.after(scanOrWarn(link), field, el("div", {}, ...buttons, withdraw));
  fitText();
}
