/** The rules menu: the presets, the terms in force, and the way to the editor. */

import { ApiError, request } from "../common/api.js";
import { byId, el, setText } from "../common/dom.js";
import { synced } from "../common/remembered.js";
import { load, save } from "../common/storage.js";
import { PRESETS, TERM_NAMES, termRows } from "../common/terms.js";
import { tell } from "./announce.js";
import { askForMatch, closeDialogs, offerChoice, show } from "./dialogs.js";

/** @import { House } from "../common/api-types.js" */
/** @import { Matches } from "./matches.js" */
/** @import { OwnRules } from "./own-rules.js" */
/** @import { Store } from "./state.js" */

/**
 * What the editor is open with. The tab keeps it through a reload, or a look at another page.
 * @typedef {object} Draft
 * @property {string} [link] the query that passed the terms on
 * @property {Record<string, string>} [typed] the fields, once one has been changed
 * @property {string} [level] whom they are for, if not the opponent at the table
 * @property {string} [name] that was typed for a friend
 */

/** @param {Draft | null} draft */
const keepDraft = (draft) => save("draft", draft, "session");

/** The terms that the address passes on, or that were left open. @returns {Draft | null} */
export function rulesOnOffer() {
  const query = new URLSearchParams(location.search);
  if (!["rules", ...TERM_NAMES].some((key) => query.has(key))) return load("draft", "session");
  const draft = { link: `${query}` };
  keepDraft(draft);
  return draft;
}

export class RulesMenu {
  #store;
  #matches;
  /** @type {OwnRules | undefined} */
  #own;

  /** @param {Store} store @param {Matches} matches */
  constructor(store, matches) {
    this.#store = store;
    this.#matches = matches;
    for (const [value, { name, line }] of Object.entries(PRESETS)) {
      const words = [el("strong", {}, name), " ", el("span", {}, line)];
      const option = el("button", { type: "button", value }, ...words);
      byId("rules-options").append(option);
      if (value !== "custom") continue;
      option.setAttribute("aria-haspopup", "dialog");
      option.addEventListener("click", () => {
        setText(byId("rules-status"), "Loading the editor…");
        this.#edit("rules-dialog");
      });
    }
    byId("friend-own").addEventListener("click", () =>
      this.#edit("friends-dialog", {
        level: "friend",
        name: /** @type {HTMLInputElement} */ (byId("friend-name")).value,
      }),
    );
    byId("rules-menu").addEventListener("click", () => this.#open());
  }

  /** Open the editor over the match at the table. @param {Draft} draft */
  async resume(draft) {
    const own = await this.#load();
    if (own) this.#show(own, draft);
  }

  #open() {
    const house = this.#matches.current?.house;
    byId("in-force").replaceChildren(...(house ? termRows(house) : []));
    const inviting = this.#matches.current?.phase === "invited";
    const effect = inviting
      ? "A link with other rules withdraws this one."
      : "Choosing other rules starts a new match.";
    setText(byId("rules-status"), effect);
    offerChoice(this.#matches, "rules");
  }

  /** @param {string} from the dialog that is open @param {Draft} [draft] */
  async #edit(from, draft = {}) {
    const own = await this.#load();
    if (own && byId(from).hasAttribute("open")) this.#show(own, draft);
  }

  /** @param {OwnRules} own @param {Draft} draft */
  #show(own, draft) {
    keepDraft(draft);
    show("own-dialog");
    own.show(draft, this.#matches.current?.house);
  }

  /** The editor, fetched the first time; nothing if that fails, which has been said. */
  async #load() {
    if (this.#own) return this.#own;
    const matches = this.#matches;
    /** @param {House} house @param {Draft} draft */
    const play = (house, { level = matches.choice.level, name }) =>
      askForMatch(matches, { level, name, rules: "custom", house, adopt: true });
    try {
      const menu = await request("GET", "/api/rules");
      const [{ OwnRules }, { Links }] = await Promise.all([
        import("./own-rules.js"),
        import("../common/links.js"),
      ]);
      const [links] = await Promise.all([Links.load(), synced()]);
      this.#own ??= new OwnRules(menu, links, { play, keepDraft });
    } catch (error) {
      const advice = error instanceof ApiError ? "Try again." : "Reload this page.";
      closeDialogs();
      tell(this.#store, `The rules editor could not be loaded. ${advice}`);
    }
    return this.#own;
  }
}
