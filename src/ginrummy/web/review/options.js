/** Every move at a decision with its cost, and the map of the opponent's hand beside the truth. */

import { note } from "../common/controls.js";
import { el, redraw } from "../common/dom.js";
import { holdsMap } from "../common/holds.js";
import { _ } from "../common/language.js";
import { rankedMoves } from "../common/moves.js";
import { sideOf } from "../common/seats.js";
import { cardsOf, decisionAt } from "./story.js";

/** @import { Advice } from "../common/api-types.js" */
/** @import { Moment } from "./screen.js" */
/** @import { Review } from "./story.js" */

const MAP_KEY = _(
  "Each chance is the coach’s estimate from what you could see. The ringed cards were really held.",
);

/** @param {Review} review @param {() => void} toggled */
export function optionsPanel(review, toggled) {
  const [ranked, holds] = [el("div", { id: "ranked" }), el("div", { id: "holds" })];
  const folds = [
    el("details", {}, el("summary", {}, _("Every move, with its cost")), ranked),
    el("details", {}, el("summary", {}, _("What your opponent probably held")), holds),
  ];
  for (const fold of folds) fold.addEventListener("toggle", toggled);

  /** @param {Moment} moment @param {Advice} [advice] */
  function show({ step }, advice) {
    const { hands, pickups, pile_top: top } = review.steps[step];
    const excuse = decisionAt(review, step) ? _("Loading…") : _("Step to one of your decisions.");
    const lacking = () => [note(excuse)];
    const content = [step, Boolean(advice)];
    redraw(ranked, content, advice ? () => [rankedMoves(advice.options, top)] : lacking);
    const seen = { hand: cardsOf(hands.you), pickups };
    const map = () => [note(MAP_KEY), holdsMap(advice?.holds ?? {}, seen, cardsOf(sideOf(hands)))];
    redraw(holds, content, advice ? map : lacking);
  }
  const node = el("section", { id: "options", class: "panel" }, ...folds);
  return { node, show, isOpen: () => folds.some((fold) => fold.open) };
}
