/** A hint's dialog: every move with its cost, and the opponent's likely cards. Loaded when asked for. */

import { byId } from "../../common/dom.js";
import { holdsMap } from "../../common/holds.js";
import { rankedMoves } from "../../common/moves.js";
import { optionAskedAbout } from "../options.js";

/** @import { State } from "../state.js" */

/** The list opens at the move that the note is about. @param {State} state */
export function drawEveryMove(state) {
  const { hint, view } = state;
  if (!hint || !view) return;
  const list = rankedMoves(hint.options, view.pile.at(-1));
  const { move } = optionAskedAbout(state) ?? hint;
  const asked = list.querySelector(`[data-move="${move}"] details`);
  asked?.toggleAttribute("open", true);
  byId("ranked").replaceChildren(list);
  byId("holds").replaceChildren(holdsMap(hint.holds, view));
  asked?.scrollIntoView({ block: "nearest" });
}
