"""Guessing an order of play that leads to a known pile and known pickups.

Every card that has topped the pile forms one line: the upcard, then the discards, the players
taking turns and the opponent last. Each was either taken by the next player, or is still there.
The guess spreads the pickups along the line, and has you take as few cards as possible.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from math import exp

from ginrummy.coach.replaying import YOU, PositionError, replayed
from ginrummy.language import N_, _, ngettext
from ginrummy.rules.cards import DECK, Card, Cards, cards_of, mask_of
from ginrummy.rules.hand import Hand
from ginrummy.rules.melds import HAND_SIZE, best_arrangement, by_rank
from ginrummy.rules.moves import Action, Kind
from ginrummy.rules.outs import PARTNERS, outs
from ginrummy.rules.variants import Rules

THEM = 1 - YOU
_NAME_THE_UPCARD = N_("These rules depend on the first upcard, the knock card: say which it was.")
# Fitted to the piles of matches against Advanced and Expert. A card's log-odds of being thrown rise
# with its rank, by less at each later place in the pile; its odds fall if it melds in either hand.
_HIGH_FIRST, _FADING, _IF_WANTED = 0.27, 0.0123, 0.4
Line = list[tuple[Card, bool]]  # each card, and whether the next player took it


def filled(
    rules: Rules, held: Cards, pile: Cards, pickups: Cards, upcard: Card | None, missing: int
) -> Cards:
    """The pile with its forgotten cards beneath it."""
    if not missing:
        return pile
    if not upcard and depend_on_upcard(rules):
        raise PositionError(_(_NAME_THE_UPCARD))
    known = held + pile + pickups
    first = [upcard] if upcard and upcard not in known else []
    spare = [card for card in DECK if card not in known and card != upcard]
    made_up = _usual_discards(held, pickups, spare, range(len(first), missing))
    bottom = pile[:1] == (upcard,) and len(pile) > 1
    return (*pile[:bottom], *first, *made_up, *pile[bottom:])


def _usual_discards(held: Cards, pickups: Cards, spare: list[Card], places: range) -> list[Card]:
    """Cards for these places in the pile, with the two marks of a real one that the engine reads.

    Its ranks come in their usual shares, so a long pile has a few low cards: each rank is owed its
    chance at every place, and the one owed most is thrown. And the cards that it leaves unseen can
    still make melds, as the opponent's do. Without either, the opponent seems far from an undercut.
    """
    theirs, kept = mask_of(pickups), mask_of(held + pickups)
    wanted = outs(mask_of(held)) | outs(theirs)
    left, owed, thrown = mask_of(spare), defaultdict[int, float](float), []

    def usefulness(card: Card) -> tuple[int, int]:
        live = [pair for pair in PARTNERS[card] if not pair & ~(left | theirs)]
        ways = sum(1 + bool(pair & theirs) for pair in live)
        return wanted >> card & 1, ways + sum(bool(pair & kept) for pair in PARTNERS[card])

    # The latest discards count most with the engine, so they get the likeliest ranks.
    for place in reversed(places):
        cards, slope = cards_of(left), _HIGH_FIRST - _FADING * place
        odds = [
            exp(slope * card.rank) * (_IF_WANTED if wanted >> card & 1 else 1) for card in cards
        ]
        total = sum(odds)
        for card, each in zip(cards, odds, strict=True):
            owed[card.rank] += each / total
        thrown.append(min(cards, key=lambda card: (-owed[card.rank], usefulness(card))))
        owed[thrown[-1].rank] -= 1
        left ^= 1 << thrown[-1]
    return thrown[::-1]


def depend_on_upcard(rules: Rules) -> bool:
    return rules.fixed_limit is None or rules.spade_multiplier > 1


def guessed(
    rules: Rules,
    held: Cards,
    pile: Cards,
    pickups: Cards,
    *,
    upcard: Card | None,
    dealer: int | None,
    taken: Card | None,
) -> Hand:
    """With eleven cards, you have just drawn from the stock, unless you name the card `taken`."""
    _check(rules, held, pile, pickups, upcard, taken)
    drawn = len(held) > HAND_SIZE
    if drawn and not pile and not taken:
        return _just_drawn(rules, held, pickups, upcard, dealer)
    for line in _lines(held, pile, pickups, upcard, taken):
        events = list(_events(line, dealer, drawn))
        opener = 1 - events[0].seat if events else THEM
        with suppress(PositionError):
            hand = replayed(rules, held, line[0][0], opener, events)
            if hand.pile == pile and set(hand.pickups(THEM)) == set(pickups):
                return hand
    raise PositionError(_("No order of play leads to this pile, these pickups and this upcard."))


def _check(
    rules: Rules, held: Cards, pile: Cards, pickups: Cards, upcard: Card | None, taken: Card | None
) -> None:
    drawn, stock = len(held) > HAND_SIZE, len(DECK) - HAND_SIZE - len(held) - len(pile)
    if stock + drawn <= rules.wall:
        raise PositionError(
            ngettext(
                "With {count} card in the pile, the hand has ended at the wall.",
                "With {count} cards in the pile, the hand has ended at the wall.",
                len(pile),
            )
        )
    if not pile and not drawn:
        raise PositionError(_("Before a draw the pile has a card on top: give the pile."))
    if len(pickups) > HAND_SIZE:
        raise PositionError(
            ngettext(
                "Your opponent holds 10 cards, so not {count} pickup.",
                "Your opponent holds 10 cards, so not {count} pickups.",
                len(pickups),
            )
        )
    if taken and not (drawn and taken in held):
        raise PositionError(
            _("The card just taken, {card}, must be one of 11 in your hand.", card=taken)
        )
    if depend_on_upcard(rules) and not upcard and (pickups or not (pile or taken)):
        raise PositionError(_(_NAME_THE_UPCARD))


def _just_drawn(
    rules: Rules, held: Cards, pickups: Cards, upcard: Card | None, dealer: int | None
) -> Hand:
    """Eleven cards and no pile: one was taken, but none is barred, since nobody said which."""
    taken = upcard if upcard in held and not pickups else _likely_takes(held, upcard)[0]
    hand = guessed(rules, held, (), pickups, upcard=upcard, dealer=dealer, taken=taken)
    return hand._replace(history=(*hand.history, Action(YOU, Kind.STOCK, taken)))


def _likely_takes(held: Cards, *but: Card | None) -> list[Card]:
    """Melded cards first, and one from each meld before a second from any."""
    melds, loose = best_arrangement(held)
    melded = sorted((place, card) for meld in melds for place, card in enumerate(meld))
    return [card for card in (*(c for _, c in melded), *by_rank(loose)) if card not in but]


def _lines(
    held: Cards, pile: Cards, pickups: Cards, upcard: Card | None, taken: Card | None
) -> Iterator[Line]:
    last: Line = [(taken, True)] if taken else [(pile[-1], False)]
    buried = pile if taken else pile[:-1]
    for first in [upcard] if upcard else [*pile[:1], *pickups[:1], *([taken] if taken else [])]:
        if first == last[0][0] and not buried and not pickups:
            yield last
        stays = buried[:1] == (first,)
        theirs = [card for card in pickups if card != first]
        yours = _likely_takes(held, first, taken)
        for takes in range(len(yours) + 1):
            if (middle := _middle(buried[stays:], theirs, yours[:takes])) is not None:
                yield [(first, not stays), *middle, *last]


def _middle(buried: Cards, theirs: list[Card], yours: list[Card]) -> Line | None:
    """The discards between the upcard and the last. Counting back, you made the first of them."""
    length = len(buried) + len(theirs) + len(yours)
    thrown_by_you, thrown_by_them = range(length - 1, -1, -2), range(length % 2, length, 2)
    if len(theirs) > len(thrown_by_you) or len(yours) > len(thrown_by_them):
        return None
    taken = dict(zip(thrown_by_them, yours, strict=False))
    for number, card in enumerate(reversed(theirs)):
        taken[thrown_by_you[(2 * number + 1) * len(thrown_by_you) // (2 * len(theirs))]] = card
    left = iter(buried)
    return [(taken[n], True) if n in taken else (next(left), False) for n in range(length)]


def _events(line: Line, dealer: int | None, drawn: bool) -> Iterator[Action]:
    seat = YOU if len(line) % 2 else THEM  # who makes the first draw
    for number, (card, is_taken) in enumerate(line):
        unfinished = number == len(line) - 1 and not drawn
        if number:
            yield Action(1 - seat, Kind.DISCARD, card)
        elif not is_taken and not unfinished:
            yield from (Action(seat, Kind.PASS, card), Action(1 - seat, Kind.PASS, card))
        elif dealer == seat:
            yield Action(1 - seat, Kind.PASS, card)
        if not unfinished:
            yield Action(seat, Kind.TAKE, card) if is_taken else Action(seat, Kind.STOCK, None)
        seat = 1 - seat
