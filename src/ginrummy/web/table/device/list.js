/** The matches that are on this device, and on a static site the record of wins. */

import { button } from "../../common/controls.js";
import * as journals from "../../common/device/journals.js";
import { sendFinished, upkeep } from "../../common/device/upkeep.js";
import { el } from "../../common/dom.js";
import { saveFile } from "../../common/files.js";
import { _ } from "../../common/language.js";
import { score } from "../../common/scores.js";
import { nameAndLevel } from "../../common/seats.js";
import { SERVED } from "../../common/site.js";
import { rulesName } from "../../common/terms.js";
import { ladder, levelsBeaten, record } from "../../common/wins.js";
import { when } from "../../common/words.js";
import { closeDialogs } from "../dialogs.js";
import { winsIn } from "./matches.js";

/** @import { Listed } from "../../common/device/journals.js" */
/** @import { Matches } from "../matches.js" */

/** A button that asks first, in its own place. @param {string} label @param {string} warning @param {() => unknown} action */
export function confirming(label, warning, action) {
  const keep = button(_("Keep"), () => {
    question.replaceWith(first);
    first.focus();
  });
  const answers = el("footer", {}, button(label, action), keep);
  const question = el("div", {}, el("p", { role: "alert" }, el("strong", {}, warning)), answers);
  const first = button(label, () => {
    first.replaceWith(question);
    keep.focus();
  });
  return first;
}

/** @param {string} id */
async function saveCopy(id) {
  const text = JSON.stringify((await journals.read(id))?.journal);
  saveFile(new File([text], `ginrummy-journal-${id}.json`, { type: "application/json" }));
}

/** @param {Listed} match @param {Matches} matches @param {() => unknown} changed */
function item(
  { id, level, rules, scores, winner, refusal, played_at: playedAt },
  matches,
  changed,
) {
  const shown = id === matches.current?.id;
  const values = { opponent: nameAndLevel(level), rules: rulesName(rules), score: score(scores) };
  const open = () => {
    closeDialogs();
    matches.goTo(id);
  };
  const sendAgain = () => journals.noteRefusal(id, "").then(sendFinished).then(changed);
  const discard = () => journals.remove(id).then(changed);
  let state = shown ? _("It is on the table.") : _("It is unfinished.");
  if (winner) state = _("It joins your history once you are online.");
  const cause = upkeep.delays[id];
  if (cause) state = _("The server could not take it yet. {cause}", { cause });
  if (refusal) state = _("The server did not accept this match. {cause}", { cause: refusal });
  const buttons = [
    !winner && !shown && button(_("Continue"), open),
    refusal && button(_("Try again"), sendAgain),
    refusal && button(_("Save a copy"), () => saveCopy(id)),
    !shown &&
      (refusal || !winner) &&
      confirming(_("Delete"), _("This match will be lost."), discard),
  ].filter((part) => part instanceof Node);
  return el(
    "li",
    {},
    el("strong", {}, _("{opponent}, {rules}, {score}", values)),
    el("p", {}, when(new Date(1000 * playedAt).toISOString())),
    el("p", {}, state),
    buttons.length > 0 && el("footer", {}, ...buttons),
  );
}

/** @param {import("../../common/api-types.js").LevelWins} wins */
const won = (wins) =>
  wins.won + wins.lost ? _("Won {record}", { record: record(wins) }) : _("Not played yet");

/** @param {Listed[]} all @param {Matches} matches @param {() => unknown} changed */
export function matchesHere(all, matches, changed) {
  const listed = all.filter(({ started, winner }) => started && (SERVED || !winner));
  listed.sort((a, b) => Number(Boolean(b.refusal)) - Number(Boolean(a.refusal)));
  const wins = !SERVED && winsIn(all);
  return [
    wins &&
      ladder(
        _("Levels beaten: {beaten} of {all}", { beaten: levelsBeaten(wins), all: wins.length }),
        wins,
        won,
      ),
    listed.length > 0 && el("h3", {}, _("Matches on this device")),
    listed.length > 0 && el("ul", {}, ...listed.map((match) => item(match, matches, changed))),
  ].filter((part) => part instanceof Node);
}
