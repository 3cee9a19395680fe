/** The summary of a match that is over. The table and the review fetch it when they need it. */

import { ApiError, matchPath, persist, request } from "../common/api.js";
import { button } from "../common/controls.js";
import { el, redraw, setText } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { SERVED } from "../common/site.js";
import { coachParts } from "./summary-coach.js";
import { playAgain, resultParts } from "./summary-result.js";

/** @import { MatchResult, MatchSummary } from "../common/api-types.js" */
/** @typedef {{playLevel?: (level: string) => void}} Options */

/**
 * An element that fills itself, and offers another try if it cannot.
 * @param {string} waiting @param {string} failed
 * @param {(node: HTMLElement, ask: (path: string) => Promise<any>, status: HTMLElement) => Promise<void>} fill
 */
function selfFilling(waiting, failed, fill) {
  const status = el("p", { role: "status" }, waiting);
  const node = el("div", {}, status);
  /** @param {string} path */
  const ask = (path) =>
    persist(
      () => request("GET", path),
      (error) => error && setText(status, `${error.message} ${_("Trying again…")}`),
    );
  fill(node, ask, status).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    status.replaceChildren(failed, " ", error.message);
    node.append(
      button(_("Check again"), () => node.replaceWith(selfFilling(waiting, failed, fill))),
    );
  });
  return node;
}

/** @param {string} path @param {Options} options */
const fromTheCoach = (path, options) =>
  selfFilling(
    _("Working out your rating…"),
    _("There is no rating for now."),
    async (node, ask, status) => {
      node.className = "summary-coach";
      for (let pending = 1; pending; ) {
        /** @type {MatchSummary} */
        const summary = await ask(`${path}/summary`);
        ({ pending } = summary);
        redraw(node, !pending, () => [
          ...(pending ? [status] : []),
          ...coachParts(summary, options),
        ]);
        setText(
          status,
          ngettext("Rating {count} earlier hand…", "Rating {count} earlier hands…", pending),
        );
      }
    },
  );

/**
 * The result comes first, and does not wait for the coach.
 * @param {string} match its id
 * @param {Options} [options] without `playLevel` this is not the table, so links lead there
 */
export function matchSummary(match, options = {}) {
  const path = matchPath(match);
  const whole = selfFilling(
    _("Summing up…"),
    _("There is no summary for now."),
    async (node, ask) => {
      /** @type {MatchResult} */
      const result = await ask(`${path}/result`);
      node.replaceChildren(
        ...resultParts(result),
        ...(SERVED && result.hands ? [fromTheCoach(path, options)] : []),
        ...(options.playLevel ? [] : [playAgain(match, result)]),
      );
    },
  );
  return el("div", { class: "match-summary" }, whole);
}
