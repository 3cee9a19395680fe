/** The server's routes for one match, answered on the device. Each change is stored before it is answered. */

import { ApiError } from "../../common/api.js";
import * as journals from "../../common/device/journals.js";
import { askPython } from "../../common/device/python.js";
import { _ } from "../../common/language.js";
import { SERVED } from "../../common/site.js";
import { LEVELS } from "../levels.js";

/** @import { LevelWins, MatchResult } from "../../common/api-types.js" */
/** @import { Listed, Stored } from "../../common/device/journals.js" */
/** @import { View } from "../state.js" */

const ENGINE_LEVEL = "expert";

/** @param {{level: string}} choice @returns {Promise<View>} */
export async function start(choice) {
  const answer = await askPython({ action: "start", body: choice }, choice.level === ENGINE_LEVEL);
  await journals.write({ journal: answer.journal, listed: answer.listed });
  return answer.body;
}

/** @param {Stored} match @param {string} action @param {object} [body] @returns {Promise<any>} */
export async function ask(match, action, body) {
  const { id, level, revision, winner } = match.listed;
  const withEngine = action === "hint" || (level === ENGINE_LEVEL && !winner);
  const answer = await askPython({ action, body, journal: match.journal }, withEngine);
  const { journal, listed } = answer;
  if (!journal || (await journals.write({ journal, listed }, revision))) return answer.body;
  // Another tab came first. Against the match as it is now, the `seq` decides.
  const now = await journals.read(id);
  if (!now) throw new ApiError(404, null);
  if (action !== "hint") return ask(now, action, body);
  throw new ApiError(409, { detail: _("The match moved on before the hint was ready.") });
}

/** The record of the finished matches. @param {Listed[]} all @returns {LevelWins[]} */
export function winsIn(all) {
  return LEVELS.map(({ name: level }) => {
    const finished = all.filter((match) => match.level === level && match.winner);
    const won = finished.filter(({ winner }) => winner === "you");
    const helped = won.filter((match) => match.helped).length;
    return { level, won: won.length, won_with_help: helped, lost: finished.length - won.length };
  });
}

/** Where there is a server, it alone knows the whole record. @param {Stored} match @returns {Promise<MatchResult>} */
export async function resultOf(match) {
  /** @type {View} */
  const view = await ask(match, "view");
  const wins = SERVED ? [] : winsIn(await journals.list());
  return { ...view, hands: view.hand_number, best_hand: null, wins };
}

/** @param {Listed} match */
export function whyNoReview({ winner, refusal }) {
  if (refusal) return _("The server did not accept this match. {cause}", { cause: refusal });
  return winner
    ? _("Reviews and ratings need the server. This match gets them once you are online.")
    : _("A match on this device is reviewed by the server once it is over.");
}
