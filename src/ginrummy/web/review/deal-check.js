/** Checking the deal of a finished hand, from the match's export. */

import { matchPath } from "../common/api.js";
import { linkButton } from "../common/controls.js";
import { DEAL_VERDICTS } from "../common/deal-verdicts.js";
import { setAttributes } from "../common/dom.js";
import { checkHand } from "../common/fair/check.js";
import { noteRestore } from "../common/fair/record.js";
import { _ } from "../common/language.js";
import { get } from "../common/requests.js";
import { handLink } from "./finished.js";

/** @import { ExportedHand, MatchView } from "../common/api-types.js" */
/** @import { FinishedHand } from "../common/fair/check.js" */

/** @param {string} match @param {ExportedHand} hand @param {FinishedHand["host"]} host @returns {FinishedHand} */
function fromExport(match, hand, host) {
  const { number, seed, commitment, nonce, deck, dealer, moves, result } = hand;
  const events = moves.map(({ who, move }) => {
    const [action, card = null] = move.split(" ");
    return { who, action, card };
  });
  const proof = seed === null || commitment === null ? null : { seed, commitment, nonce, deck };
  return { match, number, dealer, host, events, proof, hands: result.hands };
}

/** The hand as it was exported, and as the check takes it. @param {MatchView} view @param {number} number */
export async function handToCheck(view, number) {
  const { hands, host } = await get(`${matchPath(view.id)}/export`);
  /** @type {ExportedHand} */
  const hand = hands.find((/** @type {ExportedHand} */ hand) => hand.number === number);
  noteRestore(view);
  return { hand, finished: fromExport(view.id, hand, host) };
}

/** This browser's verdict, as a link to its steps. @param {MatchView} view @param {number} number */
export async function dealCheckLink(view, number) {
  const href = handLink("/deals", view.id, number);
  if (view.offline) return linkButton(_("Dealt on your device"), href);
  // A check that cannot be made now must not cost the player the review.
  const { finished } = await handToCheck(view, number).catch(() => ({ finished: null }));
  if (!finished) return linkButton(_("Check this deal"), href);
  if (!finished.proof) return null;
  const { status, text } = checkHand(finished);
  const link = linkButton(DEAL_VERDICTS[status], href);
  setAttributes(link, { id: "deal-check", title: text, "data-status": status });
  return link;
}
