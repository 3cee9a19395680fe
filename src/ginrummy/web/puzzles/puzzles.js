/** The puzzles page: one position at a time. The server sets it, and marks the answer. */

import "../common/frame.js";
import { ApiError } from "../common/api.js";
import { byId, el, setAttributes, setText } from "../common/dom.js";
import { ignoreDoubleTaps, swallow } from "../common/double-taps.js";
import { LEAKS } from "../common/leaks.js";
import { emptyState, get, inWords, query } from "../common/requests.js";
import { addressOf, analysisLink, readWish, requestFor, search, today } from "./address.js";
import { button, Question } from "./question.js";
import { comesBack, dayName, showRecord } from "./record.js";
import { showWhy, showWhyNot } from "./why.js";

/** @import { MarkedAnswer, Puzzle, PuzzleOverview } from "../common/api-types.js" */
/** @import { Wish } from "./address.js" */

/** The buttons that follow an answer stand where it was given, so a second tap must miss them. */
const READING_MS = 800;

/** @type {{wish: Wish, puzzle: Puzzle, marked?: MarkedAnswer} | null} */
let shown = null;
/** @type {Wish | null} */
let loading = null;
let openedOn = today();
let markedAt = Number.NEGATIVE_INFINITY;
/** Whether each answer that counted since the page was opened was right. @type {boolean[]} */
const run = [];

const question = new Question({
  answer,
  ask: (place) => shown?.marked && showWhyNot(shown.marked, shown.puzzle.position, place),
  onward: () => [
    button("See why", seeWhy, "scrolls"),
    ...(shown?.wish.date ? [button("My streak", seeStreak, "scrolls")] : []),
    button("Next puzzle", next, "primary"),
  ],
});

/** A puzzle is shown without it, if need be. @param {Wish} wish @returns {Promise<PuzzleOverview | null>} */
const overviewFor = ({ date }) =>
  get(`/api/puzzles${search({ date: date ?? today() })}`).catch(() => null);

/** @param {Puzzle} puzzle */
const answerPath = ({ id }) => `/api/puzzles/${id}/answer`;

/** @param {Puzzle} puzzle @param {Wish} wish */
function titleOf({ source, difficulty }, { date, theme }) {
  if (theme && LEAKS[theme]) return `Drill: ${LEAKS[theme].name.toLowerCase()}`;
  const name = date ? `Puzzle for ${dayName(date)}` : "Puzzle";
  return source === "mistake" ? "From your match" : [name, difficulty].filter(Boolean).join(" · ");
}

/** @param {PuzzleOverview | null} overview */
function noMistake(overview) {
  const due = overview?.next_due_at;
  const text = "Clear mistakes from your latest matches come back here until you put them right.";
  const when = due && Date.parse(due) > Date.now() ? ` The next is due ${comesBack(due)}.` : "";
  return emptyState("No mistake is waiting", text + when);
}

/** @param {ApiError} error @param {Wish} wish */
function notOpened(error, wish) {
  if (error.status === 404 || error.status === 422) {
    return emptyState("No such puzzle", inWords(error), "/puzzles?from=library", "Try another");
  }
  return emptyState("This could not be loaded", inWords(error), addressOf(wish), "Try again");
}

/**
 * @param {Wish} wish @param {string | undefined} after
 * @returns {Promise<{puzzle?: Puzzle | null, marked?: MarkedAnswer | null, error?: ApiError}>}
 */
async function fetchPuzzle(wish, after) {
  try {
    const puzzle = await get(requestFor(wish, after));
    const mayBeAnswered = wish.id || wish.date;
    const marked = mayBeAnswered && (await get(answerPath(puzzle) + search({ date: wish.date })));
    return { puzzle, marked };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { error };
  }
}

/** @param {Wish} wanted @param {string} [after] the id of the puzzle just answered */
async function open(wanted, after) {
  const wish = { ...wanted, date: wanted.from === "daily" ? wanted.date || today() : undefined };
  [loading, openedOn] = [wish, today()];
  const [{ puzzle, marked, error }, overview] = await Promise.all([
    fetchPuzzle(wish, after),
    overviewFor(wish),
  ]);
  if (loading !== wish) return;
  [loading, shown] = [null, puzzle ? { wish, puzzle } : null];
  if (!puzzle)
    return layOut(wish, overview, [error ? notOpened(error, wish) : noMistake(overview)]);
  history.replaceState(null, "", addressOf({ ...wish, id: puzzle.id }));
  setText(byId("title"), titleOf(puzzle, wish));
  layOut(wish, overview, []);
  question.show(puzzle.position);
  if (marked) showMarked(marked);
}

/** @param {Wish} wish @param {PuzzleOverview | null} overview @param {Node[]} instead of a puzzle */
function layOut(wish, overview, instead) {
  const from =
    wish.from !== "any" ? wish.from : shown?.puzzle.source === "mistake" ? "mistakes" : "library";
  for (const tab of byId("sources").children) {
    setAttributes(tab, { "aria-current": tab.getAttribute("data-from") === from && "true" });
  }
  byId("content").replaceChildren(...instead);
  setAttributes(byId("content"), { "aria-busy": false, hidden: !instead.length });
  byId("puzzle").hidden = !shown;
  byId("beside").hidden = false;
  byId("why").hidden = true;
  byId("how").hidden = !shown;
  byId("daily").hidden = !overview || from !== "daily";
  byId("choice").hidden = !overview || from !== "library";
  if (overview) showRecord(overview, wish);
}

/** @param {MarkedAnswer} marked */
function showMarked(marked) {
  if (!shown) return;
  const { position } = shown.puzzle;
  shown.marked = marked;
  question.update({ marked, lifted: null, sent: false });
  showWhy(marked, position);
  const analyse = el("a", { class: "button", href: analysisLink(position) }, "Analyse");
  byId("onward").replaceChildren(analyse, button("Next puzzle", next, "primary"));
  byId("why").hidden = false;
  byId("how").hidden = true;
}

/** Sending it twice is harmless, since only the first counts. @param {string} move */
async function answer(move) {
  if (!shown) return;
  const { puzzle, wish } = shown;
  try {
    /** @type {MarkedAnswer} */
    const marked = await query(answerPath(puzzle), { move, date: wish.date });
    if (shown?.wish !== wish) return;
    const onButton = byId("moves").contains(document.activeElement);
    markedAt = performance.now();
    if (marked.counted) run.push(marked.right);
    showMarked(marked);
    if (run.length > 1) {
      const tally = `This sitting: ${run.filter(Boolean).length} of ${run.length} right.`;
      byId("about").append(el("p", { class: "note" }, tally));
    }
    // The button that was pressed has gone. Not "Next puzzle", which a spare Enter would press.
    if (onButton) byId("why").focus({ preventScroll: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return question.update({ sent: false, notice: `That did not count. ${inWords(error)}` });
  }
  const overview = await overviewFor(wish);
  if (overview && shown?.wish === wish) showRecord(overview, wish);
}

function seeWhy() {
  byId("why").focus({ preventScroll: true });
  // As much of the hand as there is room for stays in sight.
  byId("about").scrollIntoView({ block: "nearest" });
  byId("verdict").scrollIntoView({ block: "nearest" });
}

function seeStreak() {
  byId("daily").focus({ preventScroll: true });
  byId("daily").scrollIntoView({ block: "nearest" });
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
byId("moves").addEventListener(
  "click",
  (click) => click.detail && performance.now() - markedAt < READING_MS && swallow(click),
  { capture: true },
);
addEventListener("popstate", () => open(readWish()));
// A phone keeps a tab open for days.
document.addEventListener("visibilitychange", () => {
  const stale = shown?.wish.date === openedOn && openedOn !== today();
  if (stale && !document.hidden && !loading) open({ from: "daily" });
});
open(readWish());
