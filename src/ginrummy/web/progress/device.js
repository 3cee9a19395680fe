/** The unfinished matches on this device, of which the server knows nothing yet. */

import { note } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _ } from "../common/language.js";
import { addressOf } from "../common/place.js";
import { score } from "../common/scores.js";
import { nameAndLevel } from "../common/seats.js";
import { usesDevice } from "../common/site.js";
import { when } from "../common/words.js";

export async function unfinishedHere() {
  if (!usesDevice()) return [];
  const all = await import("../common/device/journals.js")
    .then(({ list }) => list())
    .catch(() => []);
  return all
    .filter(({ started, winner }) => started && !winner)
    .map(({ id, level, scores, played_at: playedAt }) => {
      const time = when(new Date(1000 * playedAt).toISOString());
      const values = { opponent: nameAndLevel(level), score: score(scores), time };
      const text = _(
        "A match against {opponent} is on this device, at {score} ({time}). It is listed here once it is over.",
        values,
      );
      return note(text, " ", el("a", { href: addressOf(id) }, _("Continue")));
    });
}
