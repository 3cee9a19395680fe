/** Everything that a table shows. Whoever changes it calls `update`, and the views redraw. */

import { announce } from "./output.js";

/** @import * as api from "../common/api-types.js" */

/**
 * The table's names for what the server sends (see docs/api.md). A card is its code, such as "Td".
 * @typedef {api.MatchView} View
 * @typedef {api.InviteView} Invitation
 * @typedef {api.HandResult} Result
 * @typedef {api.Event} Action
 * @typedef {Action["who"]} Who
 */

/** What the player has half done. */
export const NOTHING_CHOSEN = {
  /** The lifted card; or the face-up one, when it is asked about in a hint. */
  lifted: /** @type {string | null} */ (null),
  /** While a knock with the lifted card awaits a yes: which of its arrangements is shown. */
  declaring: /** @type {number | null} */ (null),
  /** What awaits a yes: a discard that gives up gin or big gin, or plain gin in place of big gin. */
  question: /** @type {"pass up gin" | "plain gin" | null} */ (null),
  /** What became of the last thing tried, if not the expected. */
  notice: "",
};

/** All that is dropped when a move is sent or the position changes. */
export const UNDECIDED = {
  ...NOTHING_CHOSEN,
  hint: /** @type {api.Hint | null} */ (null),
  /** While a hint is on its way: what it is waiting for. */
  hintWait: "",
};

/** How far the end of a hand has been shown. */
export const IN_PLAY = {
  /** Null until both hands are laid out, then how many layoffs are shown. */
  laidOff: /** @type {number | null} */ (null),
  /** The hand's points are shown. */
  scored: false,
  /** They have been shown for long enough that a press on "Next hand" is meant. */
  mayGoOn: false,
  /** What is being celebrated. */
  moment: /** @type {"gin" | "big_gin" | "undercut" | "match" | null} */ (null),
};

const initialState = () => ({
  ...UNDECIDED,
  ...IN_PLAY,
  view: /** @type {View | null} */ (null),
  /** In place of a view, until the friend has joined. */
  invitation: /** @type {Invitation | null} */ (null),
  /** The friend is at the table. */
  present: false,
  /** The player's other open matches against friends. */
  friends: /** @type {api.OpenMatch[]} */ ([]),
  /** The one of those that has a note. */
  awaited: /** @type {api.OpenMatch | null} */ (null),
  /** The recovery key is on offer. */
  keyOffered: false,
  /** How many of the view's events have been shown. */
  shown: 0,
  /** The games' scores on show. The view's own include points that are not announced yet. */
  games: /** @type {View["games"]} */ ([]),
  /** A move is on its way to the server, or its answer is being shown. */
  busy: true,
  /** The server is being asked whether a new match would leave another. */
  checking: false,
  /** The order that the player made by hand. */
  ownOrder: /** @type {string[] | null} */ (null),
  /** What is wrong with the connection or the server. */
  trouble: "",
  /** The connection has stayed down. */
  cutOff: false,
  /** What a device that keeps the game has to say. */
  deviceNote: "",
});

/** @typedef {ReturnType<typeof initialState>} State */

export class Store {
  state = initialState();
  /** @type {Set<(state: State) => void>} */
  #listeners = new Set();

  /** @param {(state: State) => void} listener */
  onUpdate(listener) {
    this.#listeners.add(listener);
  }

  /** @param {Partial<State>} [changes] */
  update(changes) {
    Object.assign(this.state, changes);
    for (const listener of this.#listeners) listener(this.state);
  }

  /** Say what became of something that the player tried, on the table and aloud. @param {string} notice */
  tell(notice) {
    this.update({ notice });
    announce(notice);
  }
}
