/**
 * The guide during a hand. It names the move until the player has made one like it, and again
 * after a slip. In between, it says what the cards are waiting for.
 */

import { cardLabel } from "../../common/cards.js";
import { hasLearnt, noteAttempt, stopGuide } from "../../common/guided.js";
import { _ } from "../../common/language.js";
import { settings } from "../../common/settings.js";
import { declared, discardsMade, knockOnOffer, mayPlay } from "../options.js";
import { handKey } from "../position.js";
import { isMelded, needs, ONE_MELD, pairOf, pileGain } from "./cards.js";

/** @import { Topic } from "../../common/guided.js" */
/** @import { State, View } from "../state.js" */

const DRAWS_LEFT_TO_EXPLAIN = 3;
const NEARLY_KNOCKING = 8;

/** Whether a hand is guided. Practice is not. @param {View} view */
export const guided = (view) => settings.guide === "on" && !view.practice;

/** Against a friend there are no hints, so no move is named. @param {View} view @param {Topic} topic */
const teaching = (view, topic) => view.kind !== "friend" && !hasLearnt(topic);

/** @param {View} view */
const turnOf = (view) => `${handKey(view)}/${discardsMade(view)}`;

/** A word on a meld that was left on the pile, for the rest of that turn. */
let missed = { turn: "", words: "" };

/** With eleven cards, the table's count is that after a discard. @param {View} view */
function deadwoodNow(view) {
  const { deadwood, basics, after_discard: left, knock_limit: limit } = view;
  const spare = basics.spare ?? "";
  const named = { deadwood, now: view.arrangement.deadwood, card: cardLabel(spare) };
  let count = _("Your deadwood is {deadwood}.", named);
  if (named.now > deadwood) {
    // A card that is named is taken for advice, so it must be one that can be spared.
    count =
      left[spare] === deadwood && !pairOf(view, spare)
        ? _("Your deadwood is {now}, or {deadwood} without {card}.", named)
        : _("Your deadwood is {now}, and a discard can make it {deadwood}.", named);
  }
  const near = limit && deadwood > limit && deadwood <= limit + NEARLY_KNOCKING;
  return near ? `${count} ${_("At {limit} you can knock.", { limit })}` : count;
}

/** A different pair each turn. @param {View} view */
function waitingFor(view) {
  const { partners } = view.basics;
  const pair = partners[discardsMade(view) % partners.length];
  return pair ? needs(pair) : deadwoodNow(view);
}

/** @param {NonNullable<ReturnType<typeof pileGain>>} gain */
const takeIt = ({ kind, named }) =>
  ({
    "longer run": _("{card} lengthens your run: take it.", named),
    "longer set": _("{card} completes your set: take it.", named),
    "new run": _("{card} makes a run with {cards}: take it.", named),
    "new set": _("{card} makes a set with {cards}: take it.", named),
  })[kind];

/** @param {View} view */
function onDrawing(view) {
  const [gain, card] = [pileGain(view), cardLabel(view.pile_top ?? "")];
  const fresh = !hasLearnt("leave") && !hasLearnt("take");
  const goal = fresh
    ? _("Your goal is melds: three of a rank, or three in a row of one suit.")
    : "";
  if (gain && teaching(view, "take"))
    return gain.borrows ? [takeIt(gain), ONE_MELD] : [goal, takeIt(gain)];
  if (!gain && teaching(view, "leave")) {
    return view.phase === "offer"
      ? [goal, _("{card} adds no meld: press Pass.", { card })]
      : [goal, _("{card} adds no meld: draw from the stock.", { card })];
  }
  if (view.stock - view.wall <= DRAWS_LEFT_TO_EXPLAIN)
    return [_("The stock is running out. If nobody ends the hand before the wall, nobody scores.")];
  if (view.kind === "friend") return [goal, deadwoodNow(view)];
  if (!gain) return [_("{card} adds no meld.", { card }), waitingFor(view)];
  return [_("Look closely at {card} before you draw.", { card })];
}

/** @param {State} state @param {View} view */
function onKnocking(state, view) {
  const { knock_limit: limit, house } = view;
  const [declaration, knock] = [declared(state), knockOnOffer(state)];
  if (declaration) {
    const { deadwood } = declaration;
    return _(
      "You score if your opponent ends with more than {deadwood}. If not, you are undercut, and they score.",
      { deadwood },
    );
  }
  if (mayPlay(state, "biggin")) {
    const bonus = house.big_gin_bonus ?? 0;
    return _(
      "Eleven cards in melds is big gin. It needs no discard, and earns a bonus of {bonus}.",
      { bonus },
    );
  }
  if (!knock) return "";
  const named = { ...knock, card: cardLabel(knock.card), limit, bonus: house.gin_bonus };
  if (!knock.deadwood)
    return _(
      "Without {card}, all your cards are in melds. Press Gin for a bonus of {bonus}.",
      named,
    );
  return teaching(view, "knock")
    ? _(
        "Without {card}, your deadwood is {deadwood}, within the limit of {limit}. Press Knock to end the hand.",
        named,
      )
    : _("Without {card}, your deadwood is {deadwood}, so you may knock.", named);
}

/** @param {View} view */
function onCardDrawn(view) {
  const drawn = view.drawn ?? "";
  const [pair, card] = [pairOf(view, drawn), cardLabel(drawn)];
  if (isMelded(view, drawn)) return _("{card} is now in a meld.", { card });
  if (!(drawn in view.after_discard))
    return _("You took {card}, so you must keep it this turn.", { card });
  return pair ? needs(pair) : "";
}

/** @param {View} view */
function onPickup({ events }) {
  const taken = events.at(-3);
  if (settings.club || taken?.action !== "take" || taken.who === "you") return "";
  return _(
    "Your opponent took {card}, so think twice before you throw its rank or its neighbours.",
    {
      card: cardLabel(taken.card ?? ""),
    },
  );
}

/** @param {View} view */
function onDiscarding(view) {
  const { basics, arrangement, after_discard: left } = view;
  const remark = missed.turn === turnOf(view) ? missed.words : "";
  if (!basics.spare || isMelded(view, basics.spare) || !teaching(view, "discard")) {
    const warning = !remark && onPickup(view);
    return warning ? [warning] : [remark || onCardDrawn(view), deadwoodNow(view)];
  }
  const named = {
    card: cardLabel(basics.spare),
    points: arrangement.deadwood - left[basics.spare],
  };
  const advice = pairOf(view, basics.spare)
    ? _(
        "{card} may yet make a meld, but until then it counts {points} as deadwood: discard it.",
        named,
      )
    : _("{card} is in no meld, so it counts {points} as deadwood: discard it.", named);
  return [remark, advice];
}

/** @param {State} state @param {View} view */
export function guidance(state, view) {
  let sentences = [waitingFor(view)];
  if (view.legal.includes("take")) sentences = onDrawing(view);
  else if (view.drawn) {
    const knocking = onKnocking(state, view);
    sentences = knocking ? [knocking] : onDiscarding(view);
  }
  return sentences.filter(Boolean).join(" ");
}

/** Learn what the player knows from a move that they make. @param {View} view @param {string} move */
export function watchMove(view, move) {
  if (!guided(view)) return;
  const { basics, after_discard: left } = view;
  const [action, card] = move.split(" ");
  const gain = pileGain(view);
  // The draw may be a second try, after Undo.
  if (!view.drawn) missed = { turn: "", words: "" };
  if (gain) noteAttempt("take", action === "take");
  else if (view.legal.includes("take") && action !== "take") noteAttempt("leave", true);
  if (gain && action !== "take" && view.kind !== "friend")
    missed = {
      turn: turnOf(view),
      words: _("{card} would have made a meld with {cards}.", gain.named),
    };
  if (action === "knock") noteAttempt("knock", true);
  if (action !== "discard" || !basics.spare) return;
  if (left[card] <= left[basics.spare]) noteAttempt("discard", true);
  else if (isMelded(view, card)) noteAttempt("discard", false);
}

/** Whoever has played a hand out needs no offer of lessons. @param {View} view */
export function leaveHand(view) {
  if (settings.guide === "offer" && view.result?.winner && !view.practice) stopGuide();
}
