/** The table while it waits for a friend: the link, to share, copy or scan. Loaded when needed. */

import { ApiError } from "../../common/api.js";
import { copyFrom } from "../../common/copy.js";
import { byId, el, setAttributes, setText } from "../../common/dom.js";
import { _, locale } from "../../common/language.js";
import { Links, linkField } from "../../common/links.js";
import { ignoreClosed } from "../connection.js";
import { fitText } from "./talk.js";

/** @import { Connection } from "../connection.js" */
/** @import { Invitation, State, Store } from "../state.js" */

const [panel, title, status] = ["invitation", "invitation-title", "invitation-status"].map(byId);

/** @param {string} id @param {string} label @param {() => unknown} onclick */
const button = (id, label, onclick) =>
  Object.assign(el("button", { type: "button", id, class: "button" }, label), { onclick });

/** @param {Store} store @param {HTMLInputElement} field */
function waysToSend(store, field) {
  const copy = button("invite-copy", _("Copy link"), async () => {
    const copied = await copyFrom(field);
    store.tell(
      copied ? _("Link copied. Send it to your friend.") : _("Copy the link from its box."),
    );
  });
  // Closing the share sheet rejects, and is no fault.
  const share = button("invite-share", _("Share"), () =>
    navigator.share?.({ text: _("Play Gin Rummy with me"), url: field.value }).catch(() => {}),
  );
  const buttons = "share" in navigator ? [share, copy] : [copy];
  buttons[0].classList.add("primary");
  return buttons;
}

/** @param {State} state */
function drawStatus({ invitation, trouble, notice }) {
  panel.hidden = !invitation;
  if (!invitation) return;
  const day = new Date(invitation.expires_at).toLocaleDateString(locale, { dateStyle: "medium" });
  const advice = [
    panel.querySelector("select") ? _("If the link does not open, choose another address.") : "",
    _("The cards are dealt when your friend joins."),
    _("You need not wait here: the link is good until {day}.", { day }),
  ];
  setText(status, trouble || notice || advice.join(" ").trim());
  status.classList.toggle("notice", Boolean(trouble || notice));
  fitText();
}

/**
 * @param {Store} store @param {Connection} connection @param {Invitation} invitation
 * @param {() => void} onWithdrawn
 */
export async function showInvitation(store, connection, { id, invite }, onWithdrawn) {
  store.onUpdate(drawStatus);
  panel.replaceChildren(title, status);
  drawStatus(store.state);
  title.focus();

  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof ApiError)) return ignoreClosed(error);
    // If the friend has joined or the link is gone, the table is about to change.
    if (![404, 409].includes(error.status)) store.tell(error.message);
  }

  const links = await Links.load((path) => connection.call("GET", path)).catch(explain);
  if (!links) return;
  const field = linkField("invite-link");
  const code = el("img", { id: "invite-code", alt: _("The link as a QR code") });
  const drawLink = async () => {
    const path = `/api/invites/${invite}/link?origin=${encodeURIComponent(links.origin)}`;
    const link = await connection.call("GET", path).catch(explain);
    if (link) [field.value, code.src] = [link.url, link.qr];
    return link;
  };
  if (!(await drawLink())) return;
  const withdraw = button("withdraw", _("Withdraw"), () =>
    connection.withdraw(id).then(onWithdrawn, explain),
  );
  const [note] = links.notes(() => {
    store.update({ notice: "" }); // it may say that the other link was copied
    drawLink();
  });
  if (links.loopback) setAttributes(note, { id: "loopback", class: "loopback sentence" });
  else note?.firstElementChild?.classList.add("visually-hidden");
  title.after(
    links.loopback ? note : code,
    el("div", { id: "invite-address" }, field, !links.loopback && note),
    el("div", {}, ...waysToSend(store, field), withdraw),
  );
  drawStatus(store.state);
}
