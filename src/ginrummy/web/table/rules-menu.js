/** The rules menu: the presets, the terms in force, and the way to the editor. */

import { ApiError, request } from "../common/api.js";
import { byId, el, setText } from "../common/dom.js";
import { PRESETS, TERM_NAMES, termRows } from "../common/terms.js";
import { tell } from "./announce.js";
import { askForMatch, closeDialogs, offerChoice, show } from "./dialogs.js";

/** @import { House } from "../common/api-types.js" */
/** @import { Matches } from "./matches.js" */
/** @import { OwnRules } from "./own-rules.js" */
/** @import { Store } from "./state.js" */

/** The terms that the address passes on, if it does. */
export function rulesInAddress() {
  const query = new URLSearchParams(location.search);
  return ["rules", ...TERM_NAMES].some((key) => query.has(key)) ? query : null;
}

export class RulesMenu {
  #store;
  #matches;
  /** @type {OwnRules | undefined} */
  #own;
  /** Whom the rules in the editor are for, if not the opponent at the table. */
  #against = {};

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
      this.#edit("friends-dialog", { level: "friend" }),
    );
    byId("rules-menu").addEventListener("click", () => this.#open());
  }

  /** Show the terms of a link, over the match at the table. @param {URLSearchParams} link */
  async offerLink(link) {
    const own = await this.#load();
    if (!own) return;
    show("own-dialog");
    own.showLink(link);
  }

  #open() {
    const house = this.#matches.current?.house;
    byId("in-force").replaceChildren(...(house ? termRows(house) : []));
    setText(byId("rules-status"), "Choosing other rules starts a new match.");
    offerChoice(this.#matches, "rules");
  }

  /** @param {string} from the dialog that is open @param {{level?: string}} [against] */
  async #edit(from, against = {}) {
    this.#against = against;
    const own = await this.#load();
    if (!own || !byId(from).hasAttribute("open")) return;
    own.showRemembered(this.#matches.current?.house);
    show("own-dialog");
  }

  /** The editor, fetched the first time; nothing if that fails, which has been said. */
  async #load() {
    if (this.#own) return this.#own;
    const matches = this.#matches;
    /** @param {House} house */
    const play = (house) =>
      askForMatch(matches, { ...matches.choice, ...this.#against, rules: "custom", house });
    try {
      const menu = await request("GET", "/api/rules");
      const { OwnRules } = await import("./own-rules.js");
      this.#own ??= new OwnRules(menu, play);
    } catch (error) {
      const advice = error instanceof ApiError ? "Try again." : "Reload this page.";
      closeDialogs();
      tell(this.#store, `The rules editor could not be loaded. ${advice}`);
    }
    return this.#own;
  }
}
