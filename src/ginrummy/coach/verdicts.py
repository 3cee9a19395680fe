"""The best move in a view, what each other move costs, and the grade for that cost."""

from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple, cast

from ginrummy.coach.counting import Count, is_near
from ginrummy.coach.fitted import fitted, recalibrated, shifted
from ginrummy.coach.opponents import Opinion
from ginrummy.coach.outlook import Outlook
from ginrummy.coach.reading import Reader, next_draw
from ginrummy.coach.winning import with_good_play
from ginrummy.players.engine import Belief, Option, beliefs
from ginrummy.rules.cards import Card, mask_of
from ginrummy.rules.hand import Phase
from ginrummy.rules.melds import least_deadwood
from ginrummy.rules.moves import BIG_GIN, Action, Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from ginrummy.rules.variants import STANDARD, house_rules
from ginrummy.rules.view import View

_TIE = 0.005  # points
_DOUBT = 0.5  # points: by about this much, a gap exceeds what is lost on the real cards
_LEAST_STANDING = 0.25  # dividing by a smaller chance would only magnify errors
_LEAST_GAIN = 3.0  # points, on average: less is an error of the estimates
_UNDERCUT_BY = 2.5  # points of deadwood, typically


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss for each grade, in points of an undoubled hand.
THRESHOLDS = {Grade.INACCURACY: 2.0, Grade.MISTAKE: 6.0, Grade.BLUNDER: 12.0}


class Verdict(NamedTuple):
    played: Move
    best: Move  # the move played, if none was better
    loss: float  # in points
    grade: Grade

    @property
    def flagged(self) -> bool:
        """Whether the loss is large enough to be trusted on this one decision."""
        return self.grade in THRESHOLDS


class Judge:
    """The engine's opinion of every legal move in one view.

    `opponent` is a level, or any other name for a person, who is taken to be Expert. Unless
    `ordered`, the view's history is a guess, and no reason may rest on who threw what.
    """

    def __init__(self, view: View, opponent: str, *, ordered: bool = True) -> None:
        self.view, self.opponent, self.ordered = view, opponent, ordered
        self._level, self._opinion = fitted().level(opponent), Opinion(view, opponent)
        # The engine has seen little of moves that wreck a hand or pass up gin. It can price one
        # roughly, but is not trusted to recommend one.
        self.plausible = self._opinion.plausible
        self.best = self.plausible[0]
        self._options = {option.move: option for option in self.plausible}
        self._outlooks: dict[Card | None, Outlook] = {}
        if BIG_GIN in view.legal:
            self._put_big_gin_first()

    def _put_big_gin_first(self) -> None:
        """Big gin beats gin by exactly the difference between their bonuses."""
        view, rules = self.view, self.view.rules
        self._options = self._all_options()
        gin = next(o for o in self._options.values() if o.move.card and self.is_gin(o.move))
        extra = (cast(int, rules.big_gin_bonus) - rules.gin_bonus) * view.multiplier
        self.best = self._options.get(BIG_GIN, gin)._replace(
            move=BIG_GIN, points=gin.points + extra
        )
        self._options |= {m: gin._replace(move=m) for m in view.legal if self.is_gin(m)}
        self._options[BIG_GIN] = self.best

    def _all_options(self) -> dict[Move, Option]:
        return {option.move: option for option in self._opinion.everything()}

    def option(self, move: Move) -> Option:
        """A legal move's worth, which is never more than the best move's."""
        move = Move(move.kind, move.card)
        if move not in self._options:
            self._options = self._all_options() | self._options
        option = self._options[move]
        as_good = self.is_gin(move) and self.best.move != BIG_GIN
        if as_good or option.points > self.best.points:
            return option._replace(points=self.best.points, chance=self.best.chance)
        return option

    def loss(self, move: Move) -> float:
        """Between two draws or two discards, the engine's gap is partly its own error."""
        gap = self.best.points - self.option(move).points
        if {move.kind, self.best.move.kind} & {Kind.KNOCK, Kind.BIG_GIN}:
            return gap
        return self._level.stretch * gap * gap / (gap + _DOUBT * self.view.multiplier)

    def match_chance(self, move: Move) -> float:
        """Of winning the match with good play after a move. It is fitted near the target only."""
        return with_good_play(self.option(move).chance, self.view.sheet, self.opponent)

    def ranked(self) -> list[Move]:
        """Every legal move, the best first."""
        others = [move for move in self.view.legal if move != self.best.move]
        return [self.best.move, *(sorted(others, key=self.loss) if len(others) > 1 else others)]

    def best_of(self, kind: Kind) -> Move | None:
        """The best knock or the best plain discard, whether or not it is the best move."""
        return next((option.move for option in self.plausible if option.move.kind is kind), None)

    @cached_property
    def count(self) -> Count:
        return Count(self.view)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.count, ordered=self.ordered)

    @cached_property
    def beliefs(self) -> dict[Card, Belief]:
        view = self.view
        found = {card: self._tempered(card, belief) for card, belief in beliefs(view).items()}
        if self.ordered:
            return found
        # A guessed history buries made-up cards, of which the engine then has no opinion.
        made_up = {view.upcard, *(action.card for action in view.history)}
        others = [found[card] for card in view.unseen if card not in made_up]
        usual = Belief(*map(fmean, zip(*others, strict=True)))._replace(held_as_deadwood=0.0)
        return found | {card: usual for card in view.unseen if card in made_up}

    def _tempered(self, card: Card, belief: Belief) -> Belief:
        """The engine expects a strong opponent. And where counting is sure, it overrules belief."""
        level, can_meld = self._level, bool(self.count.their_pairs(card))
        gin = shifted(belief.gives_gin, level.gin_shift) * can_meld
        knock = recalibrated(belief.allows_knock, level.knock_slope, level.knock_shift)
        return belief._replace(
            melds=belief.melds * can_meld,
            gives_gin=gin,
            allows_knock=max(gin, knock) if self.view.knock_limit else gin,
        )

    @cached_property
    def knock_danger(self) -> float:
        """The chance that the opponent's next card from the stock would let them knock."""
        return next_draw(self.beliefs, self.view, "allows_knock")

    def outlook(self, discard: Card | None) -> Outlook:
        """Of the hand without a discard; with None, of the ten cards held before a draw."""
        if discard not in self._outlooks:
            kept = self.count.kept(discard)
            self._outlooks[discard] = Outlook(self.count, self.beliefs, kept, discard)
        return self._outlooks[discard]

    def undercut(self, card: Card) -> float:
        """The chance that knocking with this card is undercut."""
        chance = self.option(Move(Kind.KNOCK, card)).undercut
        return shifted(chance, self._level.undercut_shift)

    def knock_gain(self, card: Card) -> float:
        """The points that knocking with this card wins, on average, when it is not undercut."""
        view, judge = self.view, self.at_level_score if is_near(self.view) else self
        chance, points = judge.undercut(card), judge.option(Move(Kind.KNOCK, card)).points
        lost = chance * (view.rules.undercut_bonus + _UNDERCUT_BY) * view.multiplier
        return max(
            _LEAST_GAIN * view.multiplier, (points + lost) / max(1 - chance, _LEAST_STANDING)
        )

    @cached_property
    def after_taking(self) -> "Judge":
        view = self.view
        top = view.pile[-1]
        taken = view._replace(
            phase=Phase.DISCARD,
            hand=(*view.hand, top),
            taken=top,
            pile=view.pile[:-1],
            exposed=(*view.exposed, top),
            history=(*view.history, Action(view.seat, Kind.TAKE, top)),
        )  # `legal` is out of date, but the engine lists the moves itself
        return Judge(taken, self.opponent, ordered=self.ordered)

    @property
    def best_outlook(self) -> Outlook:
        """After a draw. Big gin names no card, but there is always a plain gin beside it."""
        cards = (card for card in self.view.hand if card != self.view.taken)
        gins = (card for card in cards if self.outlook(card).deadwood == 0)
        return self.outlook(self.best.move.card or next(gins))

    @cached_property
    def against_expert(self) -> "Judge":
        """The same position against Expert: the one yardstick, whoever is really playing."""
        return self if self._opinion.weights is None else Judge(self.view, "expert")

    @cached_property
    def at_level_score(self) -> "Judge":
        """The same cards where every point counts alike: in the first hand of a full match."""
        rules = self.view.rules
        if rules.target < STANDARD.target:
            rules = house_rules(**rules.terms | {"target": STANDARD.target})
        if (sheet := Scoresheet.blank(rules)) == self.view.sheet:
            return self
        return Judge(self.view._replace(rules=rules, sheet=sheet), self.opponent)

    def verdict(self, played: Move) -> Verdict:
        played = played._replace(melds=None)
        loss = self.loss(played)
        if loss < _TIE and self.is_gin(played) == self.is_gin(self.best.move):
            return Verdict(played, played, 0.0, Grade.BEST)
        loss = round(loss, 2)
        reached = [g for g, least in THRESHOLDS.items() if loss >= least * self.view.multiplier]
        return Verdict(played, self.best.move, loss, reached[-1] if reached else Grade.GOOD)

    def is_gin(self, move: Move) -> bool:
        if move.kind is not Kind.KNOCK or move.card is None:
            return move.kind is Kind.BIG_GIN
        return least_deadwood(mask_of(self.view.hand) ^ 1 << move.card) == 0
