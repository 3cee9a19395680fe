/** The dialogs that a button's `data-opens` names: rules, level, settings, the sheet and the rest. */

import { request } from "../common/api.js";
import { byId, el } from "../common/dom.js";
import { startGuide } from "../common/guided.js";
import { holdsMap } from "../common/holds.js";
import { _ } from "../common/language.js";
import { rankedMoves } from "../common/moves.js";
import { portrait } from "../common/portraits.js";
import { levelName, nameAndLevel } from "../common/seats.js";
import { SERVED } from "../common/site.js";
import { load, save } from "../common/storage.js";
import { PRESETS, TERM_NAMES, termRows, termsBetween } from "../common/terms.js";
import { askForMatch, closeDialogs, show, showLazily } from "./dialogs.js";
import { guidance } from "./guide/play.js";
import { LEVELS } from "./levels.js";
import { showMenu } from "./main-menu.js";
import { optionAskedAbout } from "./options.js";
import { announce, write } from "./output.js";

/** @import { Matches } from "./matches.js" */
/** @import { Draft } from "./own-rules.js" */
/** @import { State, Store } from "./state.js" */

const NO_EDITOR = _("The rules editor could not be loaded. Try again.");
const FRIEND = { name: "friend", description: _("Send someone a link, and play them here.") };

/** @param {string} value @param {string} name @param {string} line @param {Element} [face] */
const option = (value, name, line, face) =>
  el("button", { type: "button", value }, face, el("strong", {}, name), " ", el("span", {}, line));

/** @param {Matches} matches @param {"rules" | "level"} what @param {HTMLButtonElement[]} options */
function offerChoice(matches, what, options) {
  const current = matches.choice;
  for (const option of options) {
    const chosen = option.value === current[what];
    option.setAttribute("aria-pressed", String(chosen));
    option.autofocus = chosen;
    option.onclick ??=
      chosen && option.value !== "friend"
        ? closeDialogs
        : () => askForMatch(matches, { ...current, [what]: option.value });
  }
  byId(`${what}-options`).replaceChildren(...options);
  show(`${what}-dialog`);
}

/** Only those that differ from Standard's. @param {import("../common/terms.js").House} house */
function listTerms(house) {
  const list = byId("in-force");
  const changed = termsBetween(house, JSON.parse(`${list.dataset.standard}`));
  list.replaceChildren(...termRows(house, changed));
  const rest = changed.length
    ? _("The rest is as in Standard.")
    : _("Every term is as in Standard.");
  write({ "in-force-rest": rest });
}

/** A hint's moves and the opponent's likely cards, open at the move in the note. @param {State} state */
function showEveryMove(state) {
  const { hint, view } = state;
  if (!hint || !view) return;
  const list = rankedMoves(hint.options, view.pile.at(-1));
  const { move } = optionAskedAbout(state) ?? hint;
  const asked = list.querySelector(`[data-move="${move}"] details`);
  asked?.toggleAttribute("open", true);
  byId("ranked").replaceChildren(list);
  byId("holds").replaceChildren(holdsMap(hint.holds, view));
  show("hint-dialog");
  asked?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Store} store @param {Matches} matches @param {URLSearchParams} query the page's first
 * @returns {Record<string, () => unknown>}
 */
export function makeMenus(store, matches, query) {
  const { state } = store;
  /** @type {import("../common/api-types.js").RulesMenu} */
  let rules;

  /** @param {Draft} draft @param {string} [from] the dialog that waits for the editor */
  async function editRules(draft, from) {
    try {
      const [editor, menu] = await Promise.all([
        import("./own-rules.js"),
        rules ?? request("GET", "/api/rules"),
      ]);
      rules = menu;
      if (state.notice === NO_EDITOR) store.update({ notice: "" });
      await editor.showEditor(rules, matches, draft, from);
    } catch {
      closeDialogs();
      store.tell(NO_EDITOR);
    }
  }

  byId("confirm-resign").onclick = () => matches.session?.resign();
  byId("guide-again").onclick = () => {
    closeDialogs();
    startGuide();
    if (state.view && !state.view.result) announce(guidance(state, state.view));
  };
  return {
    settings: () => showMenu(state, matches.mayKeep),
    moves: () => showEveryMove(state),
    friends: () => askForMatch(matches, { ...matches.choice, level: "friend" }),
    resign: () => show("resign-dialog"),
    level() {
      const options = [...LEVELS, ...(SERVED ? [FRIEND] : [])].map(({ name, description }) =>
        option(
          name,
          name === FRIEND.name ? levelName(name) : nameAndLevel(name),
          description,
          portrait(name),
        ),
      );
      offerChoice(matches, "level", options);
    },
    rules() {
      const { current } = matches;
      const options = Object.entries(PRESETS).map(([id, { name, line }]) => option(id, name, line));
      const own = options[options.length - 1];
      own.setAttribute("aria-haspopup", "dialog");
      own.onclick = () => {
        write({ "rules-status": _("Loading the editor…") });
        // A link's terms are still waiting if the editor could not be loaded for them.
        editRules(load("draft", "session") ?? {}, "rules-dialog");
      };
      if (current) listTerms(current.house);
      const effect = state.invitation
        ? _("A link with other rules withdraws this one.")
        : _("Choosing other rules starts a new match.");
      write({ "rules-status": effect });
      offerChoice(matches, "rules", options);
    },
    editor() {
      const name = /** @type {HTMLInputElement} */ (byId("friend-name")).value;
      editRules({ level: "friend", name }, "friends-dialog");
    },
    /** The terms that the address passed on, or that were left open. */
    draft() {
      const level = LEVELS.find(({ name }) => name === query.get("level"))?.name;
      const passedOn = ["rules", ...TERM_NAMES].some((key) => query.has(key));
      const draft = passedOn ? { link: `${query}`, level } : load("draft", "session");
      if (!draft) return;
      save("draft", draft, "session");
      editRules(draft);
    },
    async sheet() {
      const { view } = state;
      if (view) (await showLazily("sheet", import("./views/sheet.js")))?.drawSheet(view);
    },
    async summary() {
      const { view } = state;
      const dialog = view && (await showLazily("summary", import("../review/summary.js")));
      const playLevel = (/** @type {string} */ level) =>
        askForMatch(matches, { ...matches.choice, level });
      if (dialog) byId("summary").replaceChildren(dialog.matchSummary(view.id, { playLevel }));
    },
    async device() {
      (await showLazily("device", import("./device/dialog.js")))?.drawDevice(store, matches);
    },
    async nudge() {
      closeDialogs();
      try {
        const { nudge } = await import("../friend/nudge.js");
        if (state.view) await nudge(state.view.id, () => show("nudge-dialog"));
      } catch {
        store.tell(_("The link could not be made. Check your connection and try again."));
      }
    },
  };
}
