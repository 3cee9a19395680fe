/** "Your own rules": the editor's dialog, and the link to its terms. Loaded when asked for. */

import { copyFrom } from "../common/copy.js";
import { byId, el } from "../common/dom.js";
import { _, listed } from "../common/language.js";
import { Links } from "../common/links.js";
import { keep, remembered, synced } from "../common/remembered.js";
import { save } from "../common/storage.js";
import {
  COMMON_TERMS,
  houseName,
  rulesName,
  TERM_NAMES,
  TERMS,
  termsInLink,
} from "../common/terms.js";
import { TermsEditor } from "../common/terms-editor.js";
import { askForMatch, show } from "./dialogs.js";
import { write } from "./output.js";

/** @import { House, RulesMenu } from "../common/api-types.js" */
/** @import { Matches } from "./matches.js" */

/**
 * What the editor is open with. The tab keeps it through a reload, or a look at another page.
 * @typedef {object} Draft
 * @property {string} [link] the query that passed the terms on
 * @property {Record<string, string>} [typed] the fields, once one has been changed
 * @property {string} [level] whom they are for, if not the opponent at the table
 * @property {string} [name] that was typed for a friend
 */

const dialog = byId("own-dialog");
const presets = /** @type {HTMLSelectElement} */ (byId("own-preset"));
const field = /** @type {HTMLInputElement} */ (byId("own-link"));
/** @type {Links} */
let links;

/** @param {Draft | null} draft */
const keepDraft = (draft) => save("draft", draft, "session");
dialog.addEventListener("close", () => dialog.hasAttribute("open") || keepDraft(null));

/**
 * @param {TermsEditor} editor @param {URLSearchParams} link @param {RulesMenu} menu
 * @returns {string} what to say of it
 */
function readLink(editor, link, { presets }) {
  const given = TERM_NAMES.filter((term) => link.has(term));
  // A term that is given twice, differently, is not one of its values.
  const texts = given.map((term) => [term, listed(new Set(link.getAll(term)), "disjunction")]);
  editor.set(Object.fromEntries(texts));
  const lost = COMMON_TERMS.find((term) => !link.has(term));
  if (lost) {
    return _("This link is incomplete: {term} is missing. Ask for it again, or fill in the rest.", {
      term: TERMS[lost].label,
    });
  }
  const house = editor.read();
  return house
    ? _(
        "This link offers {rules}. Nothing changes until you choose Play, which also makes these your own rules.",
        { rules: houseName(house, presets) },
      )
    : _("This link is damaged. Ask for it again, or correct it here.");
}

function hideLink() {
  write({ "own-status": "", "own-address": "" });
  field.hidden = true;
}

/** The link has every common term, so that one which was cut short can be told. @param {House | null} house */
async function copyLink(house) {
  if (!house) return;
  const terms = termsInLink(house);
  const copy = async () => {
    field.value = links.to(`/?${new URLSearchParams([["rules", "custom"], ...terms])}`);
    const status = (await copyFrom(field))
      ? _("Link copied. Whoever opens it is offered these rules.")
      : _("Copy this link to pass the rules on.");
    write({ "own-status": status });
  };
  byId("own-address").replaceChildren(...links.notes(copy));
  await copy();
  if (links.inDoubt) dialog.scrollTop = dialog.scrollHeight;
}

/**
 * @param {RulesMenu} menu @param {Matches} matches @param {Draft} draft
 * @param {string} [from] a dialog: if it has been closed meanwhile, the editor is not wanted
 */
export async function showEditor(menu, matches, draft, from) {
  if (!links) [links] = await Promise.all([Links.load(), synced()]);
  if (from && !byId(from).hasAttribute("open")) return;
  const editor = new TermsEditor(menu);
  function edited() {
    keepDraft({ ...draft, typed: editor.typed() });
    hideLink();
  }
  /** The terms, if they are valid. The player's own are saved; a link's wait for their match. */
  function confirm() {
    const house = editor.read();
    if (house && !draft.link) keep({ house });
    return house;
  }

  byId("own-terms").replaceChildren(editor.element);
  editor.element.oninput = () => {
    presets.value = "";
    edited();
  };
  const options = menu.presets.map(({ name }) => el("option", { value: name }, rulesName(name)));
  presets.replaceChildren(presets.options[0], ...options);
  presets.value = "";
  presets.onchange = () => {
    const preset = menu.presets.find(({ name }) => name === presets.value);
    if (!preset) return;
    editor.set(preset.house);
    edited();
  };
  byId("own-copy").onclick = () => copyLink(confirm());
  byId("own-form").onsubmit = (event) => {
    event.preventDefault();
    const house = confirm();
    if (!house) return;
    keepDraft(null);
    const { level = matches.choice.level, name } = draft;
    askForMatch(matches, { level, name, rules: "custom", house, adopt: true });
  };

  keepDraft(draft);
  hideLink();
  show(dialog.id);
  editor.set(remembered().house ?? matches.current?.house ?? {});
  write({
    "own-title": draft.link ? _("Rules from a link") : rulesName("custom"),
    "own-intro": draft.link ? readLink(editor, new URLSearchParams(draft.link), menu) : "",
  });
  if (draft.typed) editor.set(draft.typed);
}
