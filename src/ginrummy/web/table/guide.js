/** The guided hand: a few words on whatever the player is facing. */

import { changeSetting, settings } from "../common/settings.js";
import { announce } from "./announce.js";
import { declared, knockOnOffer } from "./options.js";
import { state } from "./state.js";

/** @import { View } from "./types.js" */

const MELDS = "Make melds: three or four of a rank, or runs in one suit, like 4♥ 5♥ 6♥.";

/** @param {View} view */
function discardLesson(view) {
  const knock = knockOnOffer();
  if (declared()) return "If the computer’s deadwood turns out as low as yours, it scores instead.";
  if (knock?.deadwood === 0)
    return "Ten cards in melds is gin. It earns a bonus, and cannot be beaten.";
  if (knock)
    return "Your deadwood is low enough to knock. That ends the hand, and the lower deadwood scores.";
  const turn = view.events.filter(
    ({ who, action }) => who === "you" && action === "discard",
  ).length;
  const goal = view.knock_limit
    ? `At ${view.knock_limit} or less you can knock.`
    : "This hand needs 0.";
  return turn % 2
    ? `Deadwood adds up your unmelded cards: aces 1, court cards 10. ${goal}`
    : "Cards outside melds are deadwood. Discard a high one that has no partners.";
}

/** @param {View} view */
export function lesson(view) {
  if (view.phase === "discard") return discardLesson(view);
  if (view.phase === "offer") return `${MELDS} Take the upcard if it helps.`;
  if (view.events.length < 4) return `${MELDS} Each turn, draw one and discard one.`;
  return view.pickups.length
    ? "The computer is building on the cards that it picked up. Try not to feed them."
    : "Take the face-up card when it makes a meld. If not, try the stock.";
}

export const LAST_LESSON =
  "Deadwood is compared, after the defender adds what fits to the knocker’s melds (not after gin).";

let forNextHand = false;

export function startGuide() {
  const { view } = state;
  forNextHand = Boolean(view?.result);
  changeSetting("guide", "on");
  if (view && !forNextHand) announce(lesson(view));
}

export const stopGuide = () => changeSetting("guide", "off");

/** The guide lasts for one hand, and so does its offer. */
export function leaveGuidedHand() {
  if (!forNextHand && settings.guide !== "off") stopGuide();
  forNextHand = false;
}
