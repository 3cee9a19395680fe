"""A moment in a lesson: a hand by the rules, whose layoffs are made one at a time."""

from __future__ import annotations

from typing import NamedTuple

from ginrummy.language import all_of
from ginrummy.rules.cards import DECK, Card, Cards
from ginrummy.rules.hand import Hand, Phase
from ginrummy.rules.melds import (
    HAND_SIZE,
    Arrangement,
    best_arrangement,
    by_rank,
    deadwood_after_discards,
    is_meld,
)
from ginrummy.rules.moves import STOCK, Move
from ginrummy.rules.showdown import Layoff, Showdown
from ginrummy.table.basics import partners
from ginrummy.table.lessons.steps import THEM, YOU, Deal


def cards_in(text: str) -> Cards:
    return tuple(map(Card.from_code, text.split()))


def in_words(cards: Cards) -> str:
    labels = [card.label for card in cards]
    return "\N{NO-BREAK SPACE}".join(labels) if is_meld(cards) or not cards else all_of(labels)


class Position(NamedTuple):
    hand: Hand
    laid_off: tuple[Layoff, ...] = ()

    @staticmethod
    def dealt(deal: Deal) -> Position:
        """CardError if the deal names a card twice."""
        you, them, pile, stock = map(cards_in, (deal.you, deal.them, deal.pile, deal.stock))
        you, drawn = you[:HAND_SIZE], you[HAND_SIZE:]
        named = you + them + pile + drawn + stock
        hand = Hand.deal(deal.rules, (*named, *(c for c in DECK if c not in named)), dealer=THEM)
        hand = hand._replace(
            pile=pile, stock=hand.stock[len(pile) - 1 :], turn=deal.turn, phase=deal.phase
        )
        return Position(hand.play(STOCK) if drawn else hand)

    @property
    def showdown(self) -> Showdown | None:
        return self.hand.result and self.hand.result.showdown

    @property
    def to_lay_off(self) -> list[Layoff]:
        return [x for x in self.showdown.layoffs if x not in self.laid_off] if self.showdown else []

    @property
    def fitting(self) -> list[Layoff]:
        """Those that need no other to be laid off first."""
        melds = self.laid(1 - self.hand.turn).melds
        return [x for x in self.to_lay_off if is_meld((*melds[x.meld], x.card))]

    @property
    def after_discard(self) -> dict[Card, int]:
        """The deadwood that each of the player's discards would leave."""
        if (self.hand.turn, self.hand.phase) != (YOU, Phase.DISCARD):
            return {}
        return deadwood_after_discards(self.hand.hands[YOU], self.hand.taken)

    def play(self, move: str) -> Position:
        kind, _space, code = move.partition(" ")
        if kind != "layoff":
            return Position(self.hand.play(Move.parse(move)))
        layoff = next(x for x in self.fitting if code in ("", str(x.card)))
        return Position(self.hand, (*self.laid_off, layoff))

    def laid(self, seat: int) -> Arrangement:
        if not self.showdown:
            return best_arrangement(self.hand.hands[seat])
        if seat == self.hand.turn:  # the defender's
            melds, loose = self.showdown.defender
            return Arrangement(melds, by_rank((*loose, *(x.card for x in self.to_lay_off))))
        melds, loose = self.showdown.knocker
        grown = [
            (*m, *(x.card for x in self.laid_off if x.meld == at)) for at, m in enumerate(melds)
        ]
        return Arrangement(tuple(grown), loose)

    def deadwood(self) -> int:
        """The player's, as the table counts it: with eleven cards, after the best discard."""
        return min(self.after_discard.values(), default=self.laid(YOU).deadwood)

    def facts(self, cards: Cards) -> dict[str, object]:
        """What a sentence may name. Those of a score are missing until there is one."""
        hand, yours, theirs = self.hand, self.deadwood(), self.laid(THEM).deadwood
        outs = {out for pair in partners(cards, hand.pile) for out in pair.outs}
        facts: dict[str, object] = {
            "cards": in_words(cards),
            "outs": all_of(out.label for out in by_rank(outs)) if outs else "",
            "top": in_words(hand.pile[-1:]),
            "upcard": hand.upcard.label,
            "limit": hand.knock_limit,
            "target": hand.rules.target,
            "deadwood": yours,
            "theirs": theirs,
        }
        if self.showdown and not self.to_lay_off:
            points, bonus = self.showdown.points, self.showdown.bonus
            facts |= {"points": points, "bonus": bonus, "difference": abs(theirs - yours)}
        return facts
