/** The review of one of the visitor's own finished hands. */

import "../common/frame.js";
import { byId, el, setAttributes, setText } from "../common/dom.js";
import { emptyState, get, matchPath, showContent } from "../common/requests.js";
import { signed } from "../common/words.js";
import {
  chosenHand,
  chosenMatch,
  handLink,
  handPicker,
  namedSheet,
  otherSeatButton,
  practise,
} from "./finished.js";
import { reviewScreen } from "./screen.js";
import { shareButton, sharedLink } from "./share.js";
import { summaryPanel } from "./summary-panel.js";

/** @import { MatchReview, MatchView } from "../common/api-types.js" */

/** @param {string} match @param {number} number @param {MatchView["practice"]} practice */
function elsewhere(match, number, practice) {
  const message = el("p", { class: "message", role: "alert" });
  const link = (/** @type {string} */ href, /** @type {string} */ text) =>
    el("a", { class: "button", href }, text);
  const actions = el(
    "p",
    { class: "actions" },
    shareButton(match, number, message),
    otherSeatButton(match, number, message),
    practice?.shared
      ? link(sharedLink(practice.shared, match), "Compare the results")
      : link(handLink("/deals", match, number), "Check this deal"),
    practice?.match &&
      link(handLink("/review", practice.match, practice.hand), "The original hand"),
  );
  return [actions, message];
}

showContent(async () => {
  const match = await chosenMatch();
  const sheet = match ? await namedSheet(match) : null;
  const number = chosenHand(sheet?.hands ?? [])?.number;
  if (!match || !sheet || !number) {
    return [emptyState("Nothing to review yet", "A hand can be reviewed as soon as it is over.")];
  }
  /** @type {[MatchView, MatchReview]} */
  const [{ practice, winner }, whole] = await Promise.all([
    get(matchPath(match)),
    get(`${matchPath(match)}/review`),
  ]);
  // Only now, so that the chances in this hand allow for the play in those before it.
  const review = await get(`${matchPath(match, number)}/review`);
  document.title = `Review of hand ${number} · Gin Rummy`;
  setText(byId("title"), `Review: ${practice ? "a practice hand" : sheet.name}`);
  byId("summary").append(
    el("span", { class: "tag" }, practice ? "Hand" : "Match"),
    " ",
    whole.summary,
  );
  const picker = byId("heading").appendChild(handPicker(match, sheet.hands, number));
  for (const [at, link] of picker.querySelectorAll("a").entries()) {
    const lost = signed(-(whole.hands[at]?.mistakes ?? 0));
    setAttributes(link, { "data-mistakes": lost, title: `Mistakes ${lost}` });
  }
  return [
    reviewScreen(
      { ...review, names: sheet.names },
      {
        path: matchPath(match, number),
        hands: whole.hands,
        linkTo: (hand) => handLink("/review", match, hand),
        playOn: (step, message) => practise(match, number, { step, swap: false }, message),
        elsewhere: elsewhere(match, number, practice),
      },
    ),
    ...(winner && !practice ? [summaryPanel(match)] : []),
  ];
});
