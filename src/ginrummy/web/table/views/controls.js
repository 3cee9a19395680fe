/** The bar under the hand: deadwood, sorting, the hint, passing and knocking. */

import { byId, setAttributes, setText } from "../../common/dom.js";
import { settings } from "../../common/settings.js";
import { deadwoodShown, declared, knockOnOffer, mayPlay, passingUpGin } from "../options.js";
import { state } from "../state.js";

/** @import { View } from "../types.js" */

/** @param {View} view */
function drawKnock(view) {
  const offer = knockOnOffer();
  const declaration = declared();
  let label = view.knock_limit ? "Knock" : "Gin";
  if (offer) label = offer.deadwood ? `Knock with ${offer.deadwood}` : "Gin!";
  if (declaration) label = "Confirm knock";
  setText(byId("knock"), label);
  setAttributes(byId("knock"), {
    hidden: mayPlay("pass"),
    "aria-disabled": String(!offer),
    "data-tag": state.hint?.move.startsWith("knock") && "Hint",
  });
  byId("knock").classList.toggle("primary", Boolean(offer));

  const ways = declaration ? (view.knocks[state.lifted ?? ""]?.length ?? 0) : 0;
  byId("other-melds").hidden = ways < 2;
  setText(byId("other-melds"), `Other melds (${(state.declaring ?? 0) + 1}\u00a0of\u00a0${ways})`);
}

/** @param {View} view */
export function drawControls(view) {
  setText(byId("deadwood"), deadwoodShown() ?? "");
  drawKnock(view);
  setAttributes(byId("pass"), {
    hidden: !mayPlay("pass"),
    "data-tag": state.hint?.move === "pass" && "Hint",
  });

  const asking = Boolean(declared()) || passingUpGin();
  byId("sorting").hidden = asking;
  byId("question").hidden = !asking;
  byId("discard-anyway").hidden = !passingUpGin();
  byId("hint").setAttribute("aria-pressed", String(state.hint !== null));
  for (const button of byId("sorting").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(!state.ownOrder && button.value === settings.sort));
  }
}
