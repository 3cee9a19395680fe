/** A shared hand: first the offer to play its deal, then the two results, and its review. */

import { orNull, request } from "../common/api.js";
import { cardChip } from "../common/cards.js";
import { byId, el, setText } from "../common/dom.js";
import { pointBackToTheTable } from "../common/frame.js";
import { fan } from "../common/hands.js";
import { leaveSharedDeal } from "../common/place.js";
import { attempt, emptyState, get, matchPath, showContent } from "../common/requests.js";
import { sideOf } from "../common/seats.js";
import { counted, matchName, signed } from "../common/words.js";
import { handLink } from "./finished.js";
import { reviewScreen } from "./screen.js";
import { sharedLink, sharedPath } from "./share.js";
import { isError } from "./story.js";

/** @import { MatchView } from "../common/api-types.js" */
/** @import { Review } from "./story.js" */

const address = new URLSearchParams(location.search);
const token = address.get("token") ?? "";
/** The match in which the visitor has played the deal, or is playing it. */
let played = address.get("played") ?? "";
const OUTCOMES = { gin: "gin", big_gin: "big gin", knock: "a knock", undercut: "an undercut" };

/** @param {string} path @returns {Promise<any>} null if there is no such thing */
const find = (path) => get(path).catch(orNull);

/** @param {string} text @param {string} href */
const link = (text, href, kind = "") => el("a", { class: `button ${kind}`, href }, text);

const reviewLink = (/** @type {string} */ text) =>
  link(text, `${sharedLink(token, played)}&show=review`);

/** @param {string} text @param {HTMLElement} message */
function playButton(text, message, kind = "") {
  const button = el("button", { class: `button ${kind}`, type: "button" }, text);
  async function play() {
    const { id } = await request("POST", `${sharedPath(token)}/practice`);
    // The browser's Back button then leads to this game, and not to a second offer.
    history.replaceState(null, "", sharedLink(token, id));
    location.assign(handLink("/", id));
  }
  button.addEventListener("click", () => attempt(message, play));
  return button;
}

/** Only what the player saw at the deal. @param {Review} review @param {MatchView | null} begun */
function offer(review, begun) {
  const [{ hands, pile }] = review.steps;
  const message = el("p", { class: "message", role: "alert" });
  const scores = review.games_before.map((game) => `${game.you}–${sideOf(game)}`);
  const opponent = review.level ? "" : " Expert takes the friend’s seat.";
  const { melds, unmelded } = hands.you;
  const dealt = [
    ...melds.map((meld) => el("p", { class: "meld" }, fan(meld))),
    el("p", { class: "loose" }, fan(unmelded)),
  ];
  return el(
    "section",
    { id: "offer", class: "panel" },
    el("h2", {}, "Can you do better?"),
    el(
      "p",
      {},
      `You get the same cards and the same stock, at ${scores.join(", ")}.${opponent} `,
      "Then compare your result with theirs.",
    ),
    el(
      "p",
      { class: "actions" },
      begun
        ? link("Carry on with this deal", handLink("/", begun.id), "primary")
        : playButton("Play this deal yourself", message, "primary"),
      reviewLink("Show all the cards"),
    ),
    message,
    el(
      "figure",
      { class: "felt spread" },
      el("div", { class: "hand" }, ...dealt),
      el("figcaption", {}, "Your cards. The upcard is ", cardChip(pile[0]), "."),
    ),
  );
}

/** @param {Review} review */
const gained = ({ result }) => (result.winner === "you" ? result.points : -result.points);

/** @param {Review} review */
function howItEnded({ result: { outcome, winner } }) {
  if (outcome === "wall") return "The wall";
  return `${winner === "you" ? "Won" : "Lost"} by ${OUTCOMES[outcome]}`;
}

/** @type {Record<string, (review: Review) => string | number>} */
const COMPARED = {
  Result: howItEnded,
  Points: (review) => signed(gained(review)),
  Mistakes: ({ mistakes }) => signed(-mistakes, 1),
  "Flagged moves": ({ decisions }) => decisions.filter(isError).length,
  Luck: ({ luck }) => signed(luck, 1),
};

/** @param {Review} yours @param {Review} theirs */
function comparison(yours, theirs) {
  const lead = gained(yours) - gained(theirs);
  const title = `You did ${counted(Math.abs(lead), "point")} ${lead > 0 ? "better" : "worse"}`;
  const head = ["You", "They"].map((who) => el("th", { scope: "col" }, who));
  const rows = Object.entries(COMPARED).map(([name, figure]) => {
    const cells = [yours, theirs].map((review) => el("td", {}, figure(review)));
    return el("tr", {}, el("th", { scope: "row" }, name), ...cells);
  });
  const message = el("p", { class: "message", role: "alert" });
  return el(
    "section",
    { id: "comparison", class: "panel" },
    el("h2", {}, lead ? title : "You got the same result"),
    el("table", {}, el("thead", {}, el("tr", {}, el("td"), ...head)), el("tbody", {}, ...rows)),
    el(
      "p",
      { class: "note" },
      "All figures but the moves are in points. One different draw changes every card after it, " +
        "so the mistakes say more about the play than the score does.",
    ),
    el(
      "p",
      { class: "actions" },
      link("Review your hand", handLink("/review", played), "primary"),
      reviewLink("Review theirs"),
      playButton("Play it again", message),
    ),
    message,
  );
}

/** @param {Review} review @param {MatchView | null} begun */
function sharedReview(review, begun) {
  const message = el("p", { class: "message", role: "alert" });
  const action = begun?.result
    ? link("Compare the results", sharedLink(token, played))
    : playButton("Play this deal yourself", message);
  byId("summary").append(" The coach’s “you” is whoever shared it.");
  return reviewScreen(
    { ...review, shared: true },
    {
      path: sharedPath(token),
      hands: [{ number: review.number, chances: review.steps.map(({ chance }) => chance) }],
      linkTo: () => location.search,
      elsewhere: [el("p", { class: "actions" }, action), message],
    },
  );
}

leaveSharedDeal();
pointBackToTheTable();
showContent(async () => {
  /** @type {[Review | null, MatchView | null, import("../common/api-types.js").RulesMenu]} */
  const [review, view, { presets }] = await Promise.all([
    token ? find(sharedPath(token)) : null,
    token ? find(played ? matchPath(played) : `${sharedPath(token)}/practice`) : null,
    get("/api/rules"),
  ]);
  if (!review) {
    const text = "The link has been withdrawn, or was not copied in full.";
    return [emptyState("This hand is not shared", text)];
  }
  const begun = view?.practice?.shared === token ? view : null;
  played = begun?.id ?? "";
  setText(byId("summary"), `${matchName(review, presets)}.`);
  if (address.get("show") === "review") return [sharedReview(review, begun)];
  if (!begun?.result) return [offer(review, begun)];
  return [comparison(await get(`${matchPath(played, review.number)}/review`), review)];
});

// The Back button may bring back the offer as it was, though its deal has been played since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
