/** The page that a friend's link opens: the terms first, and a seat only on pressing Join. */

import { ApiError, orNull } from "../common/api.js";
import { emptyState, keyWanted, showContent } from "../common/content.js";
import { alertLine, note } from "../common/controls.js";
import { byId, el, setText } from "../common/dom.js";
import { freshNonce, overtaken, remember } from "../common/fair/record.js";
import { _ } from "../common/language.js";
import { addressOf } from "../common/place.js";
import { attempt, get, query } from "../common/requests.js";
import { friendName } from "../common/seats.js";
import { houseName, nearestPreset, PRESETS, rulesLink } from "../common/terms.js";
import { offerName, readName } from "./name.js";

/** @import { Invitation, Preset } from "../common/api-types.js" */

// A link that was pasted into a sentence may have picked up its punctuation.
const token = new URLSearchParams(location.search).get("invite")?.match(/[\w-]+/)?.[0];
const path = `/api/invites/${token}`;

const playComputer = /** @type {const} */ (["/?opponent=computer", _("Play the computer")]);
const full = () =>
  keyWanted(
    _("This table is full"),
    _(
      "Someone has already joined by this link. If that was you, open it in the browser that you joined with, or enter your recovery key.",
    ),
    ...playComputer,
  );
const gone = () =>
  emptyState(
    _("This link is no longer good"),
    _(
      "It was withdrawn, went unused for a week, or was not copied whole. Ask your friend for a new one.",
    ),
    ...playComputer,
  );

/** @param {Invitation} invite @param {string} name */
async function join({ commitment }, name) {
  const nonce = freshNonce();
  // The match's id is not known yet, so the nonce is noted under the commitment.
  remember(commitment, 1, commitment, nonce);
  overtaken(commitment, 1);
  // This sets the cookie by which the seat is found again. Without it, the server gives no seat.
  await query("/api/commitments", {});
  try {
    const { id } = await query(path, { name, nonce });
    remember(id, 1, commitment, nonce);
    location.replace(addressOf(id));
  } catch (error) {
    if (!(error instanceof ApiError && [404, 409].includes(error.status))) throw error;
    setText(byId("invited"), _("An invitation to Gin Rummy"));
    byId("content").replaceChildren(error.status === 409 ? full() : gone());
  }
}

/** @param {Invitation} invite @param {Preset[]} presets */
function joinForm(invite, presets) {
  const { rules, house } = invite;
  const field = el("input", { id: "join-name", autocomplete: "nickname" });
  const message = alertLine();
  const name = _("{sentence}.", { sentence: houseName(house, presets) });
  const rest = nearestPreset(house, presets).own && _("The rest is as in Standard.");
  const submit = el("button", { id: "join", class: "button primary" }, _("Join"));
  const form = el(
    "form",
    { id: "join-form", class: "panel" },
    el(
      "p",
      { id: "terms" },
      el("b", {}, name),
      " ",
      rules === "custom" ? rest : PRESETS[rules].line,
    ),
    el("label", { for: field.id }, _("Your name (optional)")),
    el("div", { class: "field" }, field, submit),
    message,
  );
  offerName(field);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = readName(field, message);
    if (name !== null) attempt(message, () => join(invite, name));
  });
  return form;
}

showContent(async () => {
  /** @type {Invitation | null} */
  const invite = await get(path).catch(orNull);
  if (!invite) return [gone()];
  if (invite.match) location.replace(addressOf(invite.match));
  if (invite.match) return [];
  if (invite.full) return [full()];
  const { presets } = await get("/api/rules");
  const name = friendName({ names: { friend: invite.name } }) ?? _("A friend");
  setText(byId("invited"), _("{name} invites you to Gin Rummy", { name }));
  const rules = el("a", { href: rulesLink(invite.rules) }, _("Read the rules"));
  const terms = _("You need no account. There is no clock, and no hints or takebacks.");
  return [joinForm(invite, presets), note(terms, " ", rules)];
});
