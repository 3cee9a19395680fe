"""The read: which of the things that a person could have noticed moves one of the engine's beliefs.

A sign is tried by asking the engine again about the same position with the sign taken away.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from statistics import fmean
from typing import Literal, NamedTuple

from ginrummy.coach.counting import Count, in_order
from ginrummy.coach.facts import reads
from ginrummy.coach.facts.base import Fact
from ginrummy.coach.fitted import log_odds
from ginrummy.players.engine import Belief, appraise, beliefs
from ginrummy.rules.cards import Card, cards_of, mask_of
from ginrummy.rules.moves import Action, Kind, Move
from ginrummy.rules.outs import PARTNERS
from ginrummy.rules.view import View

Outcome = Literal["held", "melds", "gives_gin", "allows_knock"]  # of a `Belief`

_MOVES = 0.25  # the least change in a belief's log-odds for which a sign is told
_LOW, _HIGH = 5, 9  # ranks
_ENOUGH_DISCARDS = 3  # for what is not among them to tell
_MANY_TURNS = 7
_NEAR = {card: reduce(or_, pairs) for card, pairs in PARTNERS.items()}


class Sign(NamedTuple):
    fact: Fact
    without: View  # not a position that could arise, but one that the engine can read


class Read(NamedTuple):
    shift: float  # of the belief's log-odds, in the direction asked for
    fact: Fact


def next_draw(believed: dict[Card, Belief], view: View, outcome: Outcome) -> float:
    """The chance of an outcome of the opponent's next card from the stock."""
    unseen = [believed[card] for card in view.unseen]
    return fmean([getattr(b, outcome) for b in unseen], [1 - b.held for b in unseen])


def strongest(*found: Read | None) -> list[Fact]:
    reads = sorted(filter(None, found), key=lambda read: -read.shift)
    return [read.fact for read in reads[:1]]


class Reader:
    """Unless `ordered`, the view's history is a guess, and only the pickups are signs."""

    def __init__(self, count: Count, *, ordered: bool) -> None:
        self._count, self._view, self._pile = count, count.view, mask_of(count.view.pile)
        self._thrown = count.their_discards() if ordered else []
        self._passed = count.their_passes() if ordered else []
        self._known: dict[tuple[Card, Outcome, bool], Read | None] = {}
        # Many signs ask about the same few views, and in a browser each asking is slow.
        self._beliefs, self._appraise = cache(beliefs), cache(appraise)

    def of_card(self, card: Card, outcome: Outcome, *, likely: bool) -> Read | None:
        """Why an outcome of one card is `likely`, or unlikely."""
        if (key := (card, outcome, likely)) not in self._known:
            signs = [*self._for(card)] if likely else [*self._against(card, outcome == "held")]
            self._known[key] = self._moving(signs, self._belief(card, outcome), likely)
        return self._known[key]

    def of_ending(self, card: Card, outcome: Outcome) -> Read | None:
        """Why the opponent may be near enough for one card to end the hand."""
        return self._of_pace(self._belief(card, outcome), likely=True)

    def of_next_draw(self, outcome: Outcome, *, likely: bool) -> Read | None:
        return self._of_pace(lambda view: next_draw(self._beliefs(view), view, outcome), likely)

    def of_undercut(self, knock: Card, *, likely: bool) -> Read | None:
        move = Move(Kind.KNOCK, knock)
        return self._of_pace(
            lambda view: next(o.undercut for o in self._appraise(view) if o.move == move), likely
        )

    def _belief(self, card: Card, outcome: Outcome) -> Callable[[View], float]:
        return lambda view: getattr(self._beliefs(view)[card], outcome)

    def _of_pace(self, belief: Callable[[View], float], likely: bool) -> Read | None:
        return self._moving([*(self._ahead() if likely else self._behind())], belief, likely)

    def _moving(self, signs: list[Sign], belief: Callable[[View], float], up: bool) -> Read | None:
        if not signs:
            return None
        real = log_odds(belief(self._view))
        shifts = [(real - log_odds(belief(sign.without))) * (1 if up else -1) for sign in signs]
        best = max(range(len(signs)), key=shifts.__getitem__)
        return Read(shifts[best], signs[best].fact) if shifts[best] >= _MOVES else None

    def _for(self, card: Card) -> Iterator[Sign]:
        count, thrown = self._count, self._thrown
        if pickups := in_order(reduce(or_, count.their_pairs(card), 0) & count.pickups):
            yield Sign(reads.Took(card, pickups), self._swapped(pickups, apart_from=card))
        if len(thrown) < _ENOUGH_DISCARDS:
            return
        highest = max(thrown, key=lambda each: each.rank)
        if highest.rank <= _HIGH <= card.rank != highest.rank:
            high = self._swapped(thrown[:2], apart_from=card, rank=12)
            yield Sign(reads.NothingHigh(highest), high)
        elif not pickups and not (_NEAR[card] | 1 << card) & mask_of([*thrown, *self._passed]):
            near = self._swapped(thrown[-1:], among=_NEAR[card])
            yield Sign(reads.NothingNear(card), near)

    def _against(self, card: Card, holding: bool) -> Iterator[Sign]:
        near = (_NEAR[card] | 1 << card) & ~self._count.pickups
        thrown = in_order(near & mask_of(self._thrown))
        passed = in_order(near & self._pile & mask_of(self._passed) & ~mask_of(thrown))
        if passed or thrown:
            without = self._swapped([*passed, *thrown], apart_from=card)
            yield Sign(reads.LetGo(card, passed, thrown, holding), without)

    def _ahead(self) -> Iterator[Sign]:
        """Signs that the opponent's hand is far along."""
        view, latest = self._view, self._latest(lambda card: card.rank <= _LOW)
        if latest:
            yield Sign(reads.ThrowingLow(latest), self._swapped(latest, rank=_HIGH))
        if view.pickups:
            history = [_left_lying(action, view) for action in view.history]
            without = view._replace(
                history=tuple(history), pile=(*view.pickups, *view.pile), pickups=()
            )
            yield Sign(reads.Collecting(in_order(self._count.pickups)), without)
        if len(self._thrown) >= _MANY_TURNS:
            yield Sign(reads.Turns(len(self._thrown)), _sooner(view))

    def _behind(self) -> Iterator[Sign]:
        if latest := self._latest(lambda card: card.rank >= _HIGH):
            yield Sign(reads.ThrowingHigh(latest), self._swapped(latest, rank=_LOW))

    def _latest(self, is_telling: Callable[[Card], bool]) -> tuple[Card, ...]:
        """The opponent's last two discards, or else the last, if they all tell the same."""
        lasts = (tuple(dict.fromkeys(self._thrown[-number:])) for number in (2, 1))
        return next((cards for cards in lasts if all(map(is_telling, cards))), ())

    def _swapped(
        self,
        cards: Iterable[Card],
        *,
        among: int = -1,
        apart_from: Card | None = None,
        rank: int | None = None,
    ) -> View:
        """The view with unseen cards in the place of these: of their ranks, or near `rank`."""
        view, rules, others = self._view, self._view.rules, dict[Card | None, Card]()
        spare = self._count.unseen & among & ~mask_of(a.card for a in view.history if a.card)
        if apart_from:
            spare &= ~_NEAR[apart_from] & ~(1 << apart_from)
        for card in cards:
            fitting = cards_of(spare)
            if card == view.upcard:
                terms = view.knock_limit, view.multiplier
                fitting = tuple(
                    c for c in fitting if (rules.knock_limit(c), rules.multiplier(c)) == terms
                )
            with suppress(ValueError):  # none is left
                others[card] = min(fitting, key=lambda c: abs(c.rank - (rank or card.rank)))
                spare ^= 1 << others[card]
        return view._replace(
            upcard=others.get(view.upcard, view.upcard),
            pile=tuple(others.get(card, card) for card in view.pile),
            pickups=tuple(others.get(card, card) for card in view.pickups),
            history=tuple(a._replace(card=others.get(a.card, a.card)) for a in view.history),
        )


def _left_lying(action: Action, view: View) -> Action:
    took = action.kind is Kind.TAKE and action.seat != view.seat and action.card in view.pickups
    return Action(action.seat, Kind.STOCK, None) if took else action


def _sooner(view: View) -> View:
    """Without the earlier half of the turns in which a card was drawn and a card was buried."""
    history, taken = view.history, {a.card for a in view.history if a.kind is Kind.TAKE}
    idle = [
        at
        for at in range(1, len(history) // 2)
        if history[at - 1].kind is Kind.STOCK and history[at].card not in taken
    ]
    dropped, cards = {*idle, *(at - 1 for at in idle)}, {history[at].card for at in idle}
    return view._replace(
        history=tuple(action for at, action in enumerate(history) if at not in dropped),
        pile=tuple(card for card in view.pile if card not in cards),
        stock=view.stock + len(idle),
    )
