/** "Your own rules": the editor's dialog, remembering its terms, and their link. Loaded when asked for. */

import { byId, el, setText } from "../common/dom.js";
import { load, save } from "../common/storage.js";
import { rulesName, TERM_NAMES, TERMS } from "../common/terms.js";
import { TermsEditor, termText } from "../common/terms-editor.js";

/** @import { House, RulesMenu } from "../common/api-types.js" */

/** It has all eleven terms, so that one which was cut short can be told. @param {House} house */
function linkTo(house) {
  const terms = TERM_NAMES.map((term) => [term, termText(house[term])]);
  return `${location.origin}/?${new URLSearchParams([["rules", "custom"], ...terms])}`;
}

/** @param {House} house */
const keep = (house) => save("house", house);

export class OwnRules {
  #editor;
  #presets = /** @type {HTMLSelectElement} */ (byId("own-preset"));
  #link = /** @type {HTMLInputElement} */ (byId("own-link"));

  /** @param {RulesMenu} menu @param {(house: House) => void} play */
  constructor(menu, play) {
    const editor = new TermsEditor(menu, keep);
    this.#editor = editor;
    byId("own-terms").replaceChildren(editor.element);
    editor.element.addEventListener("input", () => this.#clear());

    this.#presets.append(
      ...menu.presets.map(({ name }) => el("option", { value: name }, rulesName(name))),
    );
    this.#presets.addEventListener("change", () => {
      const preset = menu.presets.find(({ name }) => name === this.#presets.value);
      if (!preset) return;
      editor.set(preset.house);
      this.#offerLink("");
    });
    byId("own-copy").addEventListener("click", () => this.#copyLink());
    byId("own-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const house = editor.read();
      if (!house) return;
      keep(house);
      play(house);
    });
  }

  /** The terms last made in this browser, or else these. @param {House | undefined} current */
  showRemembered(current) {
    this.#show("Your own rules", "", load("house") ?? current ?? {});
  }

  /** @param {URLSearchParams} link */
  showLink(link) {
    // A term that is given twice, differently, is not one of its values.
    const texts = TERM_NAMES.map((term) => [term, [...new Set(link.getAll(term))].join(" or ")]);
    const lost = TERM_NAMES.find((term) => !link.has(term));
    const intro = lost
      ? `This link is incomplete: ${TERMS[lost].label} is missing. Ask for it again, or fill in the rest.`
      : "Nothing changes until you choose Play.";
    this.#show("Rules from a link", intro, Object.fromEntries(texts));
    if (!lost && !this.#editor.read()) {
      setText(byId("own-intro"), "This link is damaged. Ask for it again, or correct it here.");
    }
  }

  /** @param {string} title @param {string} intro @param {Partial<House>} house */
  #show(title, intro, house) {
    setText(byId("own-title"), title);
    setText(byId("own-intro"), intro);
    this.#editor.set(house);
    this.#clear();
  }

  /** The preset named and the link on show no longer fit the terms. */
  #clear() {
    this.#presets.value = "";
    this.#offerLink("");
  }

  /** @param {string} status @param {string} [link] to copy by hand */
  #offerLink(status, link = "") {
    setText(byId("own-status"), status);
    this.#link.value = link;
    this.#link.hidden = !link;
  }

  async #copyLink() {
    const house = this.#editor.read();
    if (!house) return;
    try {
      await navigator.clipboard.writeText(linkTo(house));
      this.#offerLink("Link copied. Whoever opens it is offered these rules.");
    } catch {
      // There is no clipboard on plain http, and a browser may refuse it.
      this.#offerLink("Copy this link to pass the rules on.", linkTo(house));
      this.#link.focus();
      this.#link.select();
    }
  }
}
