/** What the table says during a hand. */

import { cardLabel } from "../common/cards.js";
import { waitsForYou } from "../common/friends.js";
import { _ } from "../common/language.js";
import { costOf, moveName } from "../common/moves.js";
import { friendName, opponentOf, seatName } from "../common/seats.js";
import { settings } from "../common/settings.js";
import { plainHint } from "./guide/hints.js";
import { bigGinOnOffer, declared, friendsTurn, knockOnOffer, optionAskedAbout } from "./options.js";

/** @import { Action, State, View } from "./state.js" */

/** A longer name would crowd the cards out of a line. */
export const LONGEST_NAME = 12;
const TOUCH = matchMedia("(pointer: coarse)").matches;

/** @param {View} view */
const longNamed = (view) => (friendName(view) ?? "").length > LONGEST_NAME;
/** @param {View} view */
const opponent = (view) => (longNamed(view) ? _("Your friend") : seatName(view, opponentOf(view)));
/** @param {string | null} [card] */
const labelOf = (card) => (card ? cardLabel(card) : "");

/** @param {Action} event */
function yourMove({ action, card: code }) {
  const card = labelOf(code);
  if (action === "pass") return _("You passed");
  if (action === "take") return _("You took {card}", { card });
  if (action === "stock") return _("You drew {card}", { card });
  if (action === "discard") return _("You discarded {card}", { card });
  return card ? _("You knocked, discarding {card}", { card }) : _("You declared big gin");
}

/** @param {View} view @param {Action[]} turn or half of one */
function theirTurn(view, turn) {
  const told = {
    name: opponent(view),
    top: labelOf(turn[0].card),
    card: labelOf(turn.at(-1)?.card),
  };
  return {
    pass: _("{name} passed", told),
    take: _("{name} took {top}", told),
    stock: _("{name} drew from the stock", told),
    discard: _("{name} discarded {card}", told),
    knock: _("{name} knocked, discarding {card}", told),
    biggin: _("{name} declared big gin", told),
    "take,discard": _("{name} took {top} and discarded {card}", told),
    "take,knock": _("{name} took {top} and knocked, discarding {card}", told),
    "take,biggin": _("{name} took {top} and declared big gin", told),
    "stock,discard": _("{name} drew from the stock and discarded {card}", told),
    "stock,knock": _("{name} drew from the stock and knocked, discarding {card}", told),
    "stock,biggin": _("{name} drew from the stock and declared big gin", told),
  }[turn.map(({ action }) => action).join()];
}

/** A sentence for each of the player's moves, and the opponent's turns. @param {View} view @param {Action[]} events */
export const turns = (view, events) =>
  events.flatMap((event, at) => {
    if (event.who === "you") return yourMove(event);
    const turn = events.slice(at, at + 2).filter(({ who }) => who !== "you");
    return (events[at - 1]?.who !== event.who && theirTurn(view, turn)) || [];
  });

/** What the opponent did last in these events, or else who dealt. @param {View} view @param {Action[]} events */
export function lastTurn(view, events) {
  const end = events.findLastIndex(({ who }) => who !== "you") + 1;
  if (end) return turns(view, events.slice(0, end).slice(-2)).at(-1) ?? "";
  const deal = { name: opponent(view), hand: view.hand_number };
  return view.dealer === "you"
    ? _("You dealt hand {hand}", deal)
    : _("{name} dealt hand {hand}", deal);
}

/** @param {View} view */
export const limitOf = ({ knock_limit: limit }) =>
  limit ? _("Knock limit {limit}", { limit }) : _("Gin only");

/** @param {View} view */
export const doubled = ({ multiplier }) =>
  multiplier > 1 ? _("spade hand ×{multiplier}", { multiplier }) : "";

/** @param {State} state @param {View} view */
function discardPrompt(state, view) {
  const card = labelOf(state.lifted);
  const deadwood = declared(state)?.deadwood;
  if (deadwood !== undefined)
    return _("Discard {card} and knock with {deadwood}?", { card, deadwood });
  if (state.question === "pass up gin") {
    return bigGinOnOffer(state)
      ? _("You have big gin. Discard {card} and play on anyway?", { card })
      : _("You have gin. Discard {card} and play on anyway?", { card });
  }
  if (state.question === "plain gin") {
    const bonuses = { big: view.house.big_gin_bonus ?? 0, plain: view.house.gin_bonus };
    return _("Big gin earns {big}. Go plain gin for {plain} anyway?", bonuses);
  }
  if (optionAskedAbout(state)) {
    if (TOUCH) return _("To discard {card}, tap the pile.", { card });
    return _("To discard {card}, choose the pile.", { card });
  }
  if (bigGinOnOffer(state)) return _("All eleven cards meld! Press Big gin to end the hand.");
  const knock = settings.club ? undefined : knockOnOffer(state);
  if (knock?.deadwood === 0) return _("You have gin! Press Gin to end the hand.");
  if (knock && view.stock <= view.wall) return _("Last turn: knock now, or nobody scores.");
  if (card && TOUCH) return _("Tap {card} again, or the pile, to discard it.", { card });
  if (card) return _("Choose {card} again, or the pile, to discard it.", { card });
  if (state.hint && TOUCH) return _("Tap any card to ask “why not this?”");
  if (state.hint) return _("Choose any card to ask “why not this?”");
  return knock ? _("Knock, or choose a card to discard.") : _("Choose a card to discard.");
}

/** @param {View} view */
function theirMove(view) {
  const name = friendName(view);
  if (longNamed(view)) return _("Your friend’s turn…");
  if (name) return _("{name}’s turn…", { name });
  return view.kind === "friend" ? _("Friend’s turn…") : _("Computer’s turn…");
}

/** What to do now. @param {State} state */
export function prompt(state) {
  const { view, shown } = state;
  if (!view) return _("Shuffling…");
  const latest = view.events.at(-1);
  const discarded = latest?.who === "you" && latest.action === "discard" && !view.result;
  if (friendsTurn(view) && !state.present) {
    return _("{name} is away. The match will wait.", { name: opponent(view) });
  }
  if (shown < view.events.length || discarded || friendsTurn(view)) return theirMove(view);
  const card = cardLabel(view.pile.at(-1) ?? view.upcard);
  if (optionAskedAbout(state)?.move === "take") {
    if (TOUCH) return _("Tap {card} again to take it anyway.", { card });
    return _("Choose {card} again to take it anyway.", { card });
  }
  if (view.phase === "offer") return _("Take the upcard, {card}, or pass.", { card });
  if (view.phase === "forced") return _("You both passed. Draw from the stock.");
  if (view.phase === "discard") return discardPrompt(state, view);
  if (view.phase === "over") return _("The hand is over.");
  const draw = _("Draw from the stock, or take {card}.", { card });
  return view.stock === view.wall + 1 ? `${_("Last turn before the wall.")} ${draw}` : draw;
}

/** For the tab's title, against a friend. @param {State} state */
export function whoseTurn({ view, invitation, friends }) {
  const { ready, winner, rematch, legal } = view ?? {};
  const over = winner && (rematch || ready?.you === ready?.friend);
  if (ready && !over && (winner ? ready.friend : legal?.length)) return _("● Your turn");
  if (friends.some(waitsForYou)) return _("● A friend is waiting");
  if (!ready && !invitation) return "";
  if (over) return _("Match over");
  const name = view && friendName(view);
  return name ? _("Waiting for {name}", { name }) : _("Waiting for your friend");
}

/** The hint, or the answer to "why not this?": a verdict, then its reasons. @param {State} state */
export function hintLines(state) {
  const { view, hint, hintWait } = state;
  if (!view || !hint) return [hintWait];
  const asked = optionAskedAbout(state);
  const { move: code, reasons } = asked ?? hint;
  const [action, card] = code.split(" ");
  const move =
    action === "knock" && !view.after_discard[card]
      ? _("Go gin, discarding {card}", { card: cardLabel(card) })
      : moveName(code, view.pile.at(-1));
  if (settings.guide === "on") return plainHint(view, code, move, asked);
  if (!asked) return [_("{sentence}.", { sentence: move }), ...reasons];
  // Translators: such as "Discard K♣: costs 1.5."
  return [_("{move}: {cost}.", { move, cost: costOf(asked, false) }), ...reasons];
}

/** @param {Action} undone @param {View} view */
export function takenBack({ action, card }, view) {
  let told = action === "pass" ? _("You took back your pass.") : _("You took back your draw.");
  if (action === "discard")
    told = _("You took back your discard of {card}.", { card: labelOf(card) });
  return view.takebacks > 1 || view.practice
    ? told
    : `${told} ${_("The match is marked as helped.")}`;
}

/** @param {string} move @param {View} before the view that it was made in @param {View} now */
export function notCounted(move, before, now) {
  if (now.resigned || now.called_off || now.rematch) return "";
  if (move === "resign") return _("The match was over already.");
  // A later hand's view does not show how this one went on.
  if (now.hand_number !== before.hand_number)
    return _("The match moved on in another tab or device.");
  const [action, code] = move.split(" ");
  const card = labelOf(code);
  if (action === "stock" || action === "take") {
    return _("Your draw did not count: another tab or device moved first.");
  }
  return action === "discard"
    ? _("Your discard of {card} did not count: another tab or device moved first.", { card })
    : _("Your move did not count: another tab or device moved first.");
}
