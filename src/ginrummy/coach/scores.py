"""Where the score bears on a choice: what each side needs, and the chance of the match."""

from dataclasses import replace
from math import ceil

from ginrummy.coach.counting import is_near, needs, next_game
from ginrummy.coach.facts.base import Fact
from ginrummy.coach.facts.score import Chances, Moral, Score
from ginrummy.coach.verdicts import Judge
from ginrummy.rules.moves import Kind, Move

# Points are those of an undoubled hand.
_SMALL = 10
_CLEAR_GAP = 1.0
_CLEARLY_LESS = 3  # deadwood
_CLEAR_LEAD = 20
_MOST_CAUGHT = 40  # deadwood that a knock might still find
_VISIBLE = 0.01  # between two chances, so that they differ when rounded
_SCORE_SHARE = 0.5  # of the gap, which must vanish at 0–0 for the score to be the reason


def lead(judge: Judge, better: Move, worse: Move) -> list[Fact]:
    """Near the target, the score always bears on whether to knock."""
    view, game = judge.view, next_game(judge.view.sheet)
    near, moral = is_near(view), _moral(judge, better, worse)
    knocks = [move.card for move in (better, worse) if move.kind is Kind.KNOCK]
    if near and len(knocks) == 1:
        catch = judge.outlook(knocks[0]).deadwood + ceil(needs(view)[0] / view.multiplier)
        score = Score(*needs(view), game, catch=catch if catch <= _MOST_CAUGHT else None)
    elif (near or moral) and _bears(judge, better, worse):
        score = Score(*needs(view), game, moral)
    else:
        return []
    chances = judge.match_chance(better), judge.match_chance(worse)
    differ = abs(chances[0] - chances[1]) >= _VISIBLE
    if near and game is None and (differ or knocks):
        return [replace(score, chances=Chances(better, worse, *chances))]
    return [score] if moral or knocks else []


def _bears(judge: Judge, better: Move, worse: Move) -> bool:
    gap, level_gap = (j.loss(worse) - j.loss(better) for j in (judge, judge.at_level_score))
    return gap - level_gap >= max(_CLEAR_GAP * judge.view.multiplier, _SCORE_SHARE * gap)


def _moral(judge: Judge, better: Move, worse: Move) -> Moral | None:
    """What the score asks for, where the better move is plainly the one that does it."""
    view, small = judge.view, _SMALL * judge.view.multiplier
    yours, theirs = needs(view)
    if better.card and worse.card:
        ours, other = judge.outlook(better.card), judge.outlook(worse.card)
    else:
        ours, other = judge.after_taking.best_outlook, judge.outlook(None)
        ours, other = (ours, other) if better.kind is Kind.TAKE else (other, ours)
    holds_back = worse.kind is Kind.KNOCK and better.kind is Kind.DISCARD
    sheds = ours.deadwood + _CLEARLY_LESS <= other.deadwood
    if not holds_back and (better.kind is Kind.KNOCK or sheds):
        nearer = ours.knock_outs.bit_count() > other.knock_outs.bit_count()
        if yours <= small:
            return "enough" if nearer or better.kind is Kind.KNOCK else None
        if is_near(view) and theirs < yours:
            return "damage" if theirs > small else "first"
        return "ahead" if yours + _CLEAR_LEAD <= theirs else None
    if not holds_back and ours.outs.bit_count() <= other.outs.bit_count():
        return None
    if theirs <= small and not holds_back:
        return "desperate"
    return "behind" if theirs + _CLEAR_LEAD <= yours else None
