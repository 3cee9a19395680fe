/** The puzzles page: one position at a time. The server sets it, and marks the answer. */

import "../common/frame.js";
import { analysisLink } from "../analysis/address.js";
import { ApiError } from "../common/api.js";
import { button, linkButton, note } from "../common/controls.js";
import { byId, setAttributes, setText } from "../common/dom.js";
import { ignoreDoubleTaps } from "../common/double-taps.js";
import { _ } from "../common/language.js";
import { LEAKS } from "../common/leaks.js";
import { ignoreTaps } from "../common/pause.js";
import { get, inWords, query } from "../common/requests.js";
import { addressOf, readWish, search, today } from "./address.js";
import { showContext } from "./context.js";
import { answerPath, find } from "./finding.js";
import { questionBoard } from "./question.js";
import { dayName, showRecord } from "./record.js";
import { showWhy } from "./why.js";

/** @import { MarkedAnswer, Puzzle, PuzzleOverview } from "../common/api-types.js" */
/** @import { Wish } from "./address.js" */

/** The buttons that follow an answer stand where it was given, so a second tap must miss them. */
const READING_MS = 800;
const DIFFICULTIES = { easy: _("easy"), medium: _("medium"), hard: _("hard") };

/** @type {{wish: Wish, puzzle: Puzzle} | null} */
let shown = null;
/** @type {Wish | null} */
let loading = null;
let openedOn = today();
/** Whether each answer that counted since the page was opened was right. @type {boolean[]} */
const run = [];

const question = questionBoard(answer, () => [
  // As much of the hand as there is room for stays in sight.
  button(_("See why"), () => lookAt("why", ["about", "verdict"]), "scrolls"),
  ...(shown?.wish.date ? [button(_("My streak"), () => lookAt("daily"), "scrolls")] : []),
  button(_("Next puzzle"), next, "primary"),
]);

/** A puzzle is shown without it, if need be. @param {Wish} wish @returns {Promise<PuzzleOverview | null>} */
const overviewFor = ({ date = today() }) =>
  get(`/api/puzzles${search({ date })}`).catch(() => null);

/** @param {Puzzle} puzzle @param {Wish} wish */
function titleOf({ source, difficulty, repeat }, { date, theme, again }) {
  const drill = theme && LEAKS[theme]?.name;
  // Also over a new one, or the title would tell that the opposite trap has been mixed in.
  if (drill && again) return _("Repeat: {theme}", { theme: drill });
  if (repeat) return _("Repeated puzzle");
  if (drill) return _("Drill: {theme}", { theme: drill });
  if (source === "mistake") return _("From your match");
  const name = date ? _("Puzzle for {day}", { day: dayName(date) }) : _("Puzzle");
  return difficulty ? `${name} · ${DIFFICULTIES[difficulty]}` : name;
}

/** @param {Wish} wanted @param {string} [after] the id of the puzzle just answered */
async function open(wanted, after) {
  const asked = { ...wanted, date: wanted.from === "daily" ? wanted.date || today() : undefined };
  [loading, openedOn] = [asked, today()];
  const [{ wish, puzzle, marked, instead }, overview] = await Promise.all([
    find(asked, after),
    overviewFor(asked),
  ]);
  if (loading !== asked) return;
  [loading, shown] = [null, puzzle ? { wish, puzzle } : null];
  layOut(wish, overview);
  if (!puzzle) return byId("content").append(instead?.(overview) ?? "");
  history.replaceState(null, "", addressOf({ ...wish, id: puzzle.id }));
  setText(byId("title"), titleOf(puzzle, wish));
  showContext(puzzle);
  question.show(puzzle.position);
  if (marked) showMarked(marked, puzzle);
}

/** @param {Wish} wish @param {PuzzleOverview | null} overview */
function layOut(wish, overview) {
  const from =
    wish.from !== "any" ? wish.from : shown?.puzzle.source === "mistake" ? "mistakes" : "library";
  for (const tab of byId("sources").children) {
    setAttributes(tab, { "aria-current": tab.getAttribute("data-from") === from && "true" });
  }
  byId("content").replaceChildren();
  setAttributes(byId("content"), { "aria-busy": false, hidden: Boolean(shown) });
  byId("puzzle").hidden = !shown;
  byId("beside").hidden = false;
  byId("why").hidden = true;
  byId("how").hidden = !shown;
  byId("daily").hidden = !overview || !shown || from !== "daily";
  byId("choice").hidden = !overview || from !== "library";
  if (overview) showRecord(overview, wish);
}

/** @param {MarkedAnswer} marked @param {Puzzle} puzzle */
function showMarked(marked, { position }) {
  question.update({ marked, lifted: null, sent: false });
  showWhy(marked, position);
  const known = { level: position.level, habits: position.habits, ask: marked.move };
  const analyse = linkButton(_("Analyse"), analysisLink(position, known));
  byId("onward").replaceChildren(analyse, button(_("Next puzzle"), next, "primary"));
  byId("why").hidden = false;
  byId("how").hidden = true;
}

/** Sent twice, it gets the same response. @param {string} move */
async function answer(move) {
  if (!shown) return;
  const { puzzle, wish } = shown;
  try {
    /** @type {MarkedAnswer} */
    const marked = await query(answerPath(puzzle), { move, date: wish.date });
    if (shown?.wish !== wish) return;
    const onButton = byId("moves").contains(document.activeElement);
    ignoreTaps(READING_MS, byId("moves"));
    // The server cannot tell a repeat's same move from an answer that was sent twice.
    const counted = marked.counted && !puzzle.repeat;
    if (counted) run.push(marked.right);
    showMarked({ ...marked, counted }, puzzle);
    if (run.length > 1) {
      const tally = { right: run.filter(Boolean).length, all: run.length };
      byId("about").append(note(_("This sitting: {right} of {all} right.", tally)));
    }
    // The button that was pressed has gone. Not "Next puzzle", which a spare Enter would press.
    if (onButton) byId("why").focus({ preventScroll: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const notice = `${_("That did not count.")} ${inWords(error)}`;
    return question.update({ sent: false, notice });
  }
  const overview = await overviewFor(wish);
  if (overview && shown?.wish === wish) showRecord(overview, wish);
}

/** @param {string} panel */
function lookAt(panel, parts = [panel]) {
  byId(panel).focus({ preventScroll: true });
  for (const id of parts) byId(id).scrollIntoView({ block: "nearest" });
}

async function next() {
  if (!shown || loading) return;
  const { wish, puzzle } = shown;
  const wanted = { ...wish, from: wish.from === "daily" ? "any" : wish.from, id: undefined };
  history.pushState(null, "", addressOf({ ...wanted, date: undefined }));
  await open(wanted, puzzle.id);
  scrollTo(0, 0);
  byId("title").focus({ preventScroll: true });
}

ignoreDoubleTaps();
addEventListener("popstate", () => open(readWish()));
// A phone keeps a tab open for days.
document.addEventListener("visibilitychange", () => {
  const stale = shown?.wish.date === openedOn && openedOn !== today();
  if (stale && !document.hidden && !loading) open({ from: "daily" });
});
open(readWish());
