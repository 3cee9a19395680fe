/** Everything that the table shows. Whoever changes it calls `update`, and the views redraw. */

/** @import { Hint, View } from "./types.js" */

/** What the player has half done. It is dropped when a move is sent or the position changes. */
export const UNDECIDED = {
  /** The lifted card. */
  lifted: /** @type {string | null} */ (null),
  /** While a knock with the lifted card awaits a yes: which of its arrangements is shown. */
  declaring: /** @type {number | null} */ (null),
  /** The discard about which the player has been told that it passes up gin. */
  ginWarned: /** @type {string | null} */ (null),
  /** Why the last thing tried was not allowed. */
  refusal: "",
  hint: /** @type {Hint | null} */ (null),
};

export const state = {
  ...UNDECIDED,
  view: /** @type {View | null} */ (null),
  /** How many of the view's events have been shown. */
  shown: 0,
  /** The end of a hand: null until both hands are laid out, then how many layoffs are shown. */
  laidOff: /** @type {number | null} */ (null),
  /** The hand's points have been shown. */
  scored: false,
  /** A move is on its way to the server, or its answer is being shown. */
  busy: true,
  /** The order that the player made by hand. */
  ownOrder: /** @type {string[] | null} */ (null),
  /** What is wrong with the connection or the server. */
  trouble: "",
  levels: /** @type {{name: string, description: string}[]} */ ([]),
};

/** @typedef {typeof state} State */

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onUpdate(listener) {
  listeners.push(listener);
}

/** @param {Partial<State>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}
