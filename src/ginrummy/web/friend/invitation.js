/** The table while it waits for a friend: the link, to share, copy or scan. */

import { ApiError, request } from "../common/api.js";
import { copyFrom } from "../common/copy.js";
import { byId, el, onResize, setAttributes, setText } from "../common/dom.js";
import { Links, linkField } from "../common/links.js";
import { tell } from "../table/announce.js";
import { ignoreClosed } from "../table/connection.js";
import { fit } from "../table/views/fit.js";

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

/** @param {Store} store @param {HTMLInputElement} field */
function waysToSend(store, field) {
  const copy = button("invite-copy", "Copy link", async () => {
    const copied = await copyFrom(field);
    tell(store, copied ? "Link copied. Send it to your friend." : "Copy the link from its box.");
  });
  // Closing the share sheet rejects, and is no fault.
  const share = () =>
    navigator.share?.({ text: "Play Gin Rummy with me", url: field.value }).catch(() => {});
  const buttons = [...("share" in navigator ? [button("invite-share", "Share", share)] : []), copy];
  buttons[0].classList.add("primary");
  return buttons;
}

/** @param {Store} store */
function drawStatus({ state: { invitation, trouble, notice } }) {
  panel.hidden = !invitation;
  if (!invitation) return;
  const day = new Date(invitation.expires_at).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const waiting = `The cards are dealt when your friend joins. You need not wait here: the link is good until ${day}.`;
  const choice = panel.querySelector("select")
    ? "If the link does not open, choose another address. "
    : "";
  setText(status, trouble || notice || choice + waiting);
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
  const call = (...sent) => connection.call(() => request(...sent));
  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof ApiError)) return ignoreClosed(error);
    // If the friend has joined or the link is gone, the table is about to change.
    if (![404, 409].includes(error.status)) tell(store, error.message);
  }

  const links = await Links.load((path) => call("GET", path)).catch(explain);
  if (!links) return;
  const field = linkField("invite-link");
  const code = el("img", { id: "invite-code", alt: "The link as a QR code" });
  const drawLink = async () => {
    const query = new URLSearchParams({ origin: links.origin });
    const link = await call("GET", `/api/invites/${invite}/link?${query}`).catch(explain);
    if (link) [field.value, code.src] = [link.url, link.qr];
    return link;
  };
  if (!(await drawLink())) return;
  const withdraw = button("withdraw", "Withdraw", () =>
    call("POST", `/api/matches/${id}/moves`, { seq: 0, move: "resign" }).then(onWithdrawn, explain),
  );
  const [note] = links.notes(drawLink);
  if (links.loopback) setAttributes(note, { id: "loopback", class: "loopback sentence" });
  title.after(
    links.loopback ? note : code,
    el("div", { id: "invite-address" }, field, !links.loopback && note),
    el("div", {}, ...waysToSend(store, field), withdraw),
  );
  drawStatus(store);
}
