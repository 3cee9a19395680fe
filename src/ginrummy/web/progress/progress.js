/** A visitor's record: wins, rating, leaks, how hands end, mistakes over time, and the history. */

import "../common/frame.js";
import { emptyState, showContent } from "../common/content.js";
import { alertLine, note } from "../common/controls.js";
import { el } from "../common/dom.js";
import { _, inParts } from "../common/language.js";
import { attempt, get } from "../common/requests.js";
import { houseName } from "../common/terms.js";
import { unfinishedHere } from "./device.js";
import { FIRST_PAGE, historySection } from "./history.js";
import { leaksContent } from "./leaks.js";
import { mistakesContent } from "./mistakes.js";
import { ratingContent } from "./rating.js";
import { endingsContent, recordsContent } from "./records.js";
import { BEST_HAND, winsPanel } from "./wins.js";

/** @import { House, Listing, Progress, RulesMenu, Search } from "../common/api-types.js" */

/** Bounds the answer, however long the history: so many matches' mistakes, and so many records. */
const RECENT = 50;
const PROGRESS = `/api/progress?recent=${RECENT}`;
const ASK_AGAIN_MS = 750;

/** @param {string} id */
const panel = (id) => el("section", { id, class: "panel" });

/** @param {string[]} names @param {string} chosen */
function rulesPicker(names, chosen) {
  const options = names.map((name) => el("option", { selected: name === chosen }, name));
  const select = el("select", { id: "rules" }, ...options);
  const label = el("label", { for: "rules" }, _("Hands and mistakes under"));
  return { select, node: el("p", { class: "field", hidden: names.length < 2 }, label, select) };
}

/**
 * How hands ended and what mistakes cost, under one set of rules at a time.
 * @param {Progress} first @param {(house: House) => string} nameOf @param {House} latest
 */
function underChosenRules(first, nameOf, latest) {
  const played = first.records.filter(({ hands }) => hands.played);
  const names = [...new Set(played.map(({ house }) => nameOf(house)))];
  const picker = rulesPicker(names, nameOf(latest));
  const [endings, mistakes] = ["endings", "mistakes"].map(panel);

  /** @param {Progress} progress */
  function show(progress) {
    /** @param {{house: House}} item */
    const chosen = ({ house }) => nameOf(house) === picker.select.value;
    endings.replaceChildren(...endingsContent(progress.records.filter(chosen)));
    const content = mistakesContent(progress.mistakes.filter(chosen), progress.pending);
    mistakes.replaceChildren(...content);
    picker.select.onchange = () => show(progress);
  }

  const nodes = names.length
    ? [picker.node, el("div", { class: "columns" }, endings, mistakes)]
    : [];
  return { nodes, show };
}

/** Hands are judged some at a time, so ask until all are. @param {Progress} first @param {(progress: Progress) => void} show */
async function follow(first, show) {
  show(first);
  for (let progress = first; progress.pending; show(progress)) {
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    progress = await get(PROGRESS);
  }
}

showContent(async () => {
  /** @type {[Progress, Listing, RulesMenu, Search]} */
  const [progress, listing, { presets }, search] = await Promise.all([
    get(PROGRESS),
    get(FIRST_PAGE),
    get("/api/rules"),
    get(BEST_HAND),
  ]);
  const here = await unfinishedHere();
  if (!listing.matches.length) {
    const link = el("a", { href: "/data" }, _("Bring your matches here"));
    return [
      emptyState(
        _("No matches yet"),
        _(
          "Once you play, this page keeps your wins and your best hand, rates your decisions, and names what costs you most.",
        ),
      ),
      ...here,
      note(...inParts(_("Played on another device? {link}."), { link })),
    ];
  }
  /** @param {House} house */
  const nameOf = (house) => houseName(house, presets);
  const [rating, leaks, records] = ["rating", "leaks", "records"].map(panel);
  records.append(...recordsContent(progress.records, nameOf, RECENT));
  const byRules = underChosenRules(progress, nameOf, listing.matches[0].house);
  const message = alertLine();
  attempt(message, () =>
    follow(progress, (latest) => {
      rating.replaceChildren(...ratingContent(latest), message);
      leaks.replaceChildren(...leaksContent(latest));
      byRules.show(latest);
    }),
  );
  return [
    winsPanel(progress.wins, search),
    rating,
    leaks,
    records,
    ...byRules.nodes,
    historySection(listing, presets, here),
  ];
}).then(() => {
  // The content comes too late for the browser to bring Back to the place that was left.
  if (history.state?.scrollY) scrollTo(0, history.state.scrollY);
  addEventListener("click", () => history.replaceState({ scrollY }, ""));
});
