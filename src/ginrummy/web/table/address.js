/** The match that a link such as `/?level=beginner` asks for. */

import { request } from "../common/api.js";
import { COMMON_TERMS, PRESETS, TERM_NAMES } from "../common/terms.js";

/** @import { Choice } from "./matches.js" */

/** The link's own terms, if they are whole and valid. @param {URLSearchParams} query */
async function houseIn(query) {
  const doubtful = TERM_NAMES.some((term) => query.getAll(term).length > 1);
  if (doubtful || !COMMON_TERMS.every((term) => query.has(term))) return null;
  const [{ TermsEditor }, menu] = await Promise.all([
    import("../common/terms-editor.js"),
    request("GET", "/api/rules"),
  ]);
  const editor = new TermsEditor(menu);
  editor.set(Object.fromEntries(query));
  return editor.read();
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Choice | null>} null also for rules that cannot be read: the editor says why
 */
export async function choiceIn(query) {
  const [level, rules] = [query.get("level"), query.get("rules") ?? "standard"];
  if (level === null || query.has("match")) return null;
  if (rules !== "custom" && !TERM_NAMES.some((term) => query.has(term))) {
    return Object.hasOwn(PRESETS, rules) ? { level, rules } : null;
  }
  const house = await houseIn(query).catch(() => null);
  return house && { level, rules: "custom", house };
}
