/** "Your own rules": the editor's dialog, and the link to its terms. Loaded when asked for. */

import { copyFrom } from "../common/copy.js";
import { byId, el, setText } from "../common/dom.js";
import { keep, remembered } from "../common/remembered.js";
import { rulesName, TERM_NAMES, TERMS } from "../common/terms.js";
import { TermsEditor, termText } from "../common/terms-editor.js";

/** @import { House, RulesMenu } from "../common/api-types.js" */
/** @import { Links } from "../common/links.js" */
/** @import { Draft } from "./rules-menu.js" */

/** It has all eleven terms, so that one which was cut short can be told. @param {House} house */
function pathTo(house) {
  const terms = TERM_NAMES.map((term) => [term, termText(house[term])]);
  return `/?${new URLSearchParams([["rules", "custom"], ...terms])}`;
}

export class OwnRules {
  #editor;
  #links;
  /** @type {Draft} */
  #draft = {};
  #presets = /** @type {HTMLSelectElement} */ (byId("own-preset"));
  #link = /** @type {HTMLInputElement} */ (byId("own-link"));

  /**
   * @param {RulesMenu} menu @param {Links} links
   * @param {{play: (house: House, draft: Draft) => void, keepDraft: (draft: Draft | null) => void}} table
   */
  constructor(menu, links, { play, keepDraft }) {
    const editor = new TermsEditor(menu);
    this.#editor = editor;
    this.#links = links;
    const edited = () => {
      keepDraft({ ...this.#draft, typed: editor.typed() });
      this.#hideLink();
    };
    byId("own-terms").replaceChildren(editor.element);
    editor.element.addEventListener("input", () => {
      this.#presets.value = "";
      edited();
    });

    this.#presets.append(
      ...menu.presets.map(({ name }) => el("option", { value: name }, rulesName(name))),
    );
    this.#presets.addEventListener("change", () => {
      const preset = menu.presets.find(({ name }) => name === this.#presets.value);
      if (!preset) return;
      editor.set(preset.house);
      edited();
    });
    byId("own-copy").addEventListener("click", () => this.#copyLink());
    byId("own-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const house = this.#confirm();
      if (!house) return;
      keepDraft(null);
      play(house, this.#draft);
    });
    const dialog = byId("own-dialog");
    dialog.addEventListener("close", () => dialog.hasAttribute("open") || keepDraft(null));
  }

  /** @param {Draft} draft @param {House | undefined} current for a player who has no rules yet */
  show(draft, current) {
    this.#draft = draft;
    this.#presets.value = "";
    this.#hideLink();
    setText(byId("own-title"), draft.link ? "Rules from a link" : "Your own rules");
    if (draft.link) setText(byId("own-intro"), this.#showLink(new URLSearchParams(draft.link)));
    else {
      setText(byId("own-intro"), "");
      this.#editor.set(remembered().house ?? current ?? {});
    }
    if (draft.typed) this.#editor.set(draft.typed);
  }

  /** @param {URLSearchParams} link @returns {string} what to say of it */
  #showLink(link) {
    // A term that is given twice, differently, is not one of its values.
    const texts = TERM_NAMES.map((term) => [term, [...new Set(link.getAll(term))].join(" or ")]);
    this.#editor.set(Object.fromEntries(texts));
    const lost = TERM_NAMES.find((term) => !link.has(term));
    if (lost) {
      return `This link is incomplete: ${TERMS[lost].label} is missing. Ask for it again, or fill in the rest.`;
    }
    return this.#editor.read()
      ? "Nothing changes until you choose Play, which also makes these your own rules."
      : "This link is damaged. Ask for it again, or correct it here.";
  }

  /** The terms, if they are valid. The player's own are saved; a link's wait for their match. */
  #confirm() {
    const house = this.#editor.read();
    if (house && !this.#draft.link) keep({ house });
    return house;
  }

  #hideLink() {
    setText(byId("own-status"), "");
    byId("own-address").replaceChildren();
    this.#link.hidden = true;
  }

  async #copyLink() {
    const house = this.#confirm();
    if (!house) return;
    const copy = async () => {
      this.#link.value = this.#links.to(pathTo(house));
      const copied = await copyFrom(this.#link);
      const offered = "Link copied. Whoever opens it is offered these rules.";
      setText(byId("own-status"), copied ? offered : "Copy this link to pass the rules on.");
    };
    byId("own-address").replaceChildren(...this.#links.notes(copy));
    await copy();
    if (this.#links.inDoubt) byId("own-dialog").scrollTop = byId("own-dialog").scrollHeight;
  }
}
