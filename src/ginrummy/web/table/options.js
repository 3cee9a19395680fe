/** What the player can do now, read from the state. The server has already applied the rules. */

import { settings } from "../common/settings.js";
import { arrange } from "./order.js";
import { positionAt } from "./position.js";
import { state } from "./state.js";

/** @param {string} move */
export const mayPlay = (move) => !state.busy && Boolean(state.view?.legal.includes(move));

export const mustDiscard = () => !state.busy && state.view?.phase === "discard";

/** The knock on offer: gin if there is one, else with the lifted card if it can, else the lowest. */
export function knockOnOffer() {
  const knocks = Object.entries(state.busy ? {} : (state.view?.knocks ?? {}))
    .map(([card, ways]) => ({ card, ways, deadwood: ways[0]?.deadwood ?? 0 }))
    .sort((a, b) => a.deadwood - b.deadwood);
  const lifted = knocks.find(({ card }) => card === state.lifted);
  const [lowest] = knocks;
  return lowest?.deadwood === 0 && lifted?.deadwood !== 0 ? lowest : (lifted ?? lowest);
}

/** The arrangement of a knock that awaits the player's yes. */
export function declared() {
  const { view, lifted, declaring } = state;
  return lifted && declaring !== null ? view?.knocks[lifted]?.[declaring] : undefined;
}

/** Whether the player is being asked about passing up gin. */
export const passingUpGin = () => state.lifted !== null && state.lifted === state.ginWarned;

export function deadwoodShown() {
  const { view, lifted } = state;
  return declared()?.deadwood ?? view?.after_discard[lifted ?? ""] ?? view?.deadwood;
}

/** The player's cards, in the order shown. */
export function handEntries() {
  const { view, shown, lifted, ownOrder } = state;
  if (!view) return [];
  const { hand } = positionAt(view, shown);
  const declaration = declared();
  if (!declaration || !lifted) return arrange(hand, view.arrangement, ownOrder ?? settings.sort);
  const kept = hand.filter((card) => card !== lifted);
  return [...arrange(kept, declaration, "melds"), { card: lifted, group: "knock card" }];
}
