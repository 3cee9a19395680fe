/** A form for all the terms, with the rarer ones folded away. */

import { el, setAttributes, setText } from "./dom.js";
import { _ } from "./language.js";
import {
  COMMON_TERMS,
  isIdle,
  RARER_TERMS,
  TERM_NAMES,
  TERMS,
  termText,
  termValue,
} from "./terms.js";

/** @import { House, RulesMenu, TermValues } from "./api-types.js" */
/** @import { Term } from "./terms.js" */

/** A term with more numbers than this is typed, not picked. */
const LONGEST_LIST = 11;

/** Every value that a term takes. @param {TermValues} values */
function allValues({ min, max, others }) {
  const numbers = Array.from({ length: max === null ? 0 : max + 1 }, (_, number) => number);
  return /** @type {House[Term][]} */ ([...numbers.slice(min ?? 0), ...others]);
}

/** As people type it: with spaces around, capitals, or zeros in front. @param {string} text */
const tidy = (text) =>
  text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^0+(?=\d)/, "");

/** @param {Term} term @param {TermValues} values */
function field(term, values) {
  const all = allValues(values);
  if (all.filter(Number.isInteger).length <= LONGEST_LIST) {
    const options = all.map((value) =>
      el("option", { value: termText(value) }, termValue(term, value)),
    );
    return el("select", { name: term }, ...options);
  }
  const placeholder = all.includes(null) && termValue(term, null);
  return el("input", { name: term, inputmode: "numeric", autocomplete: "off", placeholder });
}

/** What the rarer terms depend on, each said under the last of its terms. @type {{terms: Term[], text: string}[]} */
const NOTES = [
  { terms: ["ace_limit"], text: _("This counts only where the upcard sets the knock limit.") },
  {
    terms: ["gin_boxes", "undercut_boxes"],
    text: _("Extra boxes are worth nothing without a box bonus."),
  },
];

export class TermsEditor {
  #values;
  #fields;
  #message = el("p", { class: "terms-fault", role: "alert" });
  #more = el("details", {}, el("summary", {}, _("More terms")));
  #notes = NOTES.map(({ terms, text }) => ({
    terms,
    note: el("p", { id: `${terms[0]}-note`, class: "terms-note" }, text),
  }));

  /**
   * @param {RulesMenu} menu the answer of GET /api/rules
   * @param {(house: House) => void} [onChange] called after each edit that leaves the terms valid
   */
  constructor(menu, onChange = () => {}) {
    this.#values = menu.terms;
    this.#fields = new Map(TERM_NAMES.map((term) => [term, field(term, menu.terms[term])]));
    const rarer = this.#notes.flatMap(({ terms, note }) => [
      ...terms.map((term) => this.#row(term, note.id)),
      note,
    ]);
    this.#more.append(el("div", { class: "terms-editor" }, ...rarer));
    // The fold is last, so what it opens may be out of sight.
    this.#more.firstElementChild?.addEventListener("click", () =>
      requestAnimationFrame(() => this.#more.scrollIntoView({ block: "nearest" })),
    );
    const rows = COMMON_TERMS.map((term) => this.#row(term));
    this.element = el("div", { class: "terms-editor" }, ...rows, this.#more, this.#message);
    // On input, not on change: a message that came as a field was left would move the next target.
    this.element.addEventListener("input", () => {
      const { house } = this.#parse();
      if (!house) return;
      this.#complain();
      this.#markIdle(house);
      onChange(house);
    });
  }

  /** @param {Term} term @param {string} [note] the id of what describes it */
  #row(term, note) {
    const { min, max } = this.#values[term];
    const control = /** @type {HTMLElement} */ (this.#fields.get(term));
    if (note) control.setAttribute("aria-describedby", note);
    const range =
      control instanceof HTMLInputElement &&
      el("small", {}, _("{min} to {max}", { min: `${min}`, max: `${max}` }));
    return el("label", {}, el("span", {}, TERMS[term].label, " ", range), control);
  }

  /** @param {House} [house] */
  #markIdle(house) {
    for (const { terms, note } of this.#notes) {
      note.classList.toggle("idle", !!house && terms.some((term) => isIdle(term, house)));
    }
  }

  /** Show these terms, valid or not. @param {Partial<Record<Term, unknown>>} house */
  set(house) {
    for (const [term, control] of this.#fields) {
      const rarer = RARER_TERMS.includes(term);
      const text = termText(rarer && !(term in house) ? 0 : house[term]);
      control.value = control instanceof HTMLSelectElement ? tidy(text) : text;
      if (rarer && control.value !== "0") this.#more.setAttribute("open", "");
    }
    this.#complain();
    this.#markIdle(this.#parse().house);
  }

  /** What the fields hold, valid or not. */
  typed() {
    return Object.fromEntries([...this.#fields].map(([term, { value }]) => [term, value]));
  }

  /** The terms; or null, once the first bad one has been named and given the focus. */
  read() {
    const { house = null, term, fault } = this.#parse();
    this.#complain(term, fault);
    return house;
  }

  /** @returns {{house?: House, term?: Term, fault?: string}} */
  #parse() {
    const house = /** @type {House} */ ({});
    for (const [term, control] of this.#fields) {
      const text = tidy(control.value);
      const value = allValues(this.#values[term]).find((known) => termText(known) === text);
      if (value === undefined) return { term, fault: this.#expected(term) };
      Object.assign(house, { [term]: value });
    }
    if (house.big_gin_bonus !== null && house.big_gin_bonus < house.gin_bonus) {
      const fault = _(
        "Big gin bonus must be at least the gin bonus, {points}, or empty for no big gin.",
        { points: house.gin_bonus },
      );
      return { term: "big_gin_bonus", fault };
    }
    return { house };
  }

  /** @param {Term} term */
  #expected(term) {
    const { min, max, others } = this.#values[term];
    const values = { term: TERMS[term].label, min: `${min}`, max: `${max}` };
    if (this.#fields.get(term) instanceof HTMLSelectElement) {
      return _("{term} must be one of its choices.", values);
    }
    return others.includes(null)
      ? _("{term} must be a whole number from {min} to {max}, or empty.", values)
      : _("{term} must be a whole number from {min} to {max}.", values);
  }

  /** Say what is wrong, under the term's field; with no term, that nothing is. @param {Term} [bad] @param {string} [fault] */
  #complain(bad, fault = "") {
    for (const [term, control] of this.#fields) {
      setAttributes(control, { "aria-invalid": term === bad && "true" });
      if (term !== bad) continue;
      if (RARER_TERMS.includes(term)) this.#more.setAttribute("open", "");
      control.parentElement?.after(this.#message);
      control.focus();
    }
    setText(this.#message, fault);
    if (bad) this.#message.scrollIntoView({ block: "nearest" });
  }
}
