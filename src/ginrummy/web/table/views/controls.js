/** The buttons around the hand: deadwood, sorting, hints, takebacks, passing, knocking and gin. */

import { byId, setAttributes, setText } from "../../common/dom.js";
import { settings } from "../../common/settings.js";
import {
  bigGinOnOffer,
  countsShown,
  deadwoodShown,
  declared,
  friendsTurn,
  goingPlainGin,
  knockOnOffer,
  mayPlay,
  mustDiscard,
  passingUpGin,
  sortOrder,
} from "../options.js";

/** @import { State } from "../state.js" */
/** @import { View } from "../types.js" */

/** @param {State} state @param {View} view */
function drawKnock(state, view) {
  // In club play the button does not give away whether the hand can knock.
  const counted = countsShown(state) || passingUpGin(state);
  const offer = counted ? knockOnOffer(state) : undefined;
  const declaration = declared(state);
  let label = view.knock_limit ? "Knock" : "Gin";
  if (offer) label = offer.deadwood ? `Knock with ${offer.deadwood}` : "Gin!";
  if (declaration) label = "Confirm knock";
  setText(byId("knock"), label);
  setAttributes(byId("knock"), {
    hidden: mayPlay(state, "pass") || bigGinOnOffer(state),
    "aria-disabled": String(counted ? !offer : !mustDiscard(state)),
    "data-tag": state.hint?.move.startsWith("knock") && "Hint",
  });
  byId("knock").classList.toggle("primary", Boolean(offer));

  const ways = declaration ? (view.knocks[state.lifted ?? ""]?.length ?? 0) : 0;
  byId("other-melds").hidden = ways < 2;
  setText(byId("other-melds"), `Other melds (${(state.declaring ?? 0) + 1}\u00a0of\u00a0${ways})`);
}

/** @param {State} state */
function drawBigGin(state) {
  const offered = bigGinOnOffer(state);
  setAttributes(byId("big-gin"), {
    hidden: !offered,
    "data-tag": state.hint?.move === "biggin" && "Hint",
  });
  byId("plain-gin").hidden = !offered || passingUpGin(state);
  setText(byId("plain-gin"), goingPlainGin(state) ? "Gin anyway" : "Plain gin");
}

/** @param {State} state @param {View} view */
export function drawControls(state, view) {
  setText(byId("deadwood"), countsShown(state) ? (deadwoodShown(state) ?? "") : "?");
  drawKnock(state, view);
  drawBigGin(state);
  setAttributes(byId("pass"), {
    hidden: !mayPlay(state, "pass"),
    "data-tag": state.hint?.move === "pass" && "Hint",
  });
  setAttributes(byId("hint"), { "aria-pressed": String(Boolean(state.hint || state.hintWait)) });
  setAttributes(byId("undo"), { "aria-disabled": String(!view.can_take_back) });
  const withFriend = view.kind === "friend";
  for (const id of ["undo", "hint"]) byId(id).hidden = withFriend;
  byId("presence").hidden = !withFriend;
  byId("nudge").hidden = !withFriend || !friendsTurn(view) || state.present;
  setText(byId("presence-text"), state.trouble ? "?" : state.present ? "Here" : "Away");
  byId("presence").classList.toggle("away", !state.present || state.trouble !== "");

  const asking = Boolean(declared(state)) || passingUpGin(state) || goingPlainGin(state);
  byId("play").classList.toggle("asking", asking);
  byId("sorting").hidden = asking || bigGinOnOffer(state);
  byId("question").hidden = !byId("sorting").hidden;
  byId("back").hidden = !asking;
  byId("discard-anyway").hidden = !passingUpGin(state);
  byId("sort-melds").hidden = settings.club;
  for (const button of byId("sorting").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(!state.ownOrder && button.value === sortOrder()));
  }
}
