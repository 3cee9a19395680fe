/** The position that the board is given. */

import { countsShown, declared, handEntries, mayPlay, mustDiscard } from "../options.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Entry } from "../../board/order.js" */
/** @import { Position } from "../position.js" */
/** @import { State } from "../state.js" */
/** @import { View } from "../types.js" */

const DRAWS_LEFT_TO_WARN = 6;

/** @param {State} state @param {number} left draws before the wall */
function stockLook(state, left) {
  const ready = mayPlay(state, "stock");
  const warning = left <= DRAWS_LEFT_TO_WARN;
  let label = ready ? "Draw" : "Stock";
  if (warning) label = left ? `Wall in ${left}` : "Wall";
  return { label, ready, draggable: ready, warning };
}

/** @param {State} state */
function pileLook(state) {
  if (mayPlay(state, "take")) return { label: "Take", ready: true, draggable: true };
  const discarding = mustDiscard(state) && state.lifted !== null && !declared(state);
  return discarding ? { label: "Discard", ready: true } : {};
}

/** @param {Board} board @param {State} state @param {View} view @param {Position} position */
export function drawCards(board, state, view, { stock, pile, opponent }) {
  const [kind = "", card] = state.hint?.move.split(" ") ?? [];
  const hinted = card ?? (kind === "take" ? "pile" : kind);

  /** @param {Entry} entry */
  function describe({ card, band }) {
    const role = band ? `in a ${band.label.toLowerCase()}` : "deadwood";
    return [
      countsShown(state) && role,
      card === view.drawn && "just drawn",
      card === hinted && "the hint",
    ]
      .filter(Boolean)
      .join(", ");
  }

  board.show({
    hand: handEntries(state),
    opponent,
    stock,
    pile,
    lifted: state.lifted,
    marks: { [view.drawn ?? ""]: "New", [hinted]: "Hint" },
    looks: { stock: stockLook(state, stock - view.wall), pile: pileLook(state) },
    describe,
    frozen: declared(state) !== undefined,
  });
}
