"""Flagged moves with their explanations, laid out for someone to read and judge."""

from collections.abc import Iterator
from itertools import count, cycle, groupby, islice, product
from random import Random

from ginrummy.coach.counting import is_near
from ginrummy.coach.review import Decision, Review
from ginrummy.coach.wording import row, say
from ginrummy.lab.arena import play_match
from ginrummy.language import all_of
from ginrummy.players.levels import LEVELS, player
from ginrummy.rules.melds import best_arrangement
from ginrummy.rules.moves import Kind
from ginrummy.rules.variants import OKLAHOMA, STANDARD
from ginrummy.rules.view import View

# Four kinds of player. The baseline sheds its highest cards and knocks at once.
READ = ("beginner", "intermediate", "advanced", "baseline")


def _flagged(name: str, near: bool, seed: int, per_match: int) -> Iterator[Decision]:
    """A few from each match, at random, against each level in turn and under both variants."""
    rng, levels = Random(f"{seed}/{name}/{near}"), list(LEVELS)
    for number in count(rng.randrange(len(levels))):
        opponent, rules = levels[number % len(levels)], (STANDARD, STANDARD, OKLAHOMA)[number % 3]
        hands = play_match(rules, (player(name), player(opponent)), str(rng.random()))
        decisions = [d for hand in hands for d in Review(hand, 0, opponent).decisions]
        flagged = [d for d in decisions if d.verdict.flagged and is_near(d.judge.view) == near]
        yield from rng.sample(flagged, min(per_match, len(flagged)))


def _their_play(view: View) -> str:
    words, top = [], view.upcard
    for seat, kind, card, _ in view.history:
        top = card if card and kind is Kind.DISCARD else top
        if seat != view.seat:
            verb = {Kind.DISCARD: "threw", Kind.TAKE: "took"}.get(kind, "passed")
            words.append(f"{verb} {top.label}")
    return ", ".join(word for word, _ in groupby(words)) or "has not moved"


def _shown(name: str, decision: Decision) -> str:
    view, verdict = decision.judge.view, decision.verdict
    table = (
        f"{name} against {decision.judge.opponent}, {view.score}–{view.opponent_score} "
        f"to {view.rules.target}, limit {view.knock_limit}{' ×2' * (view.multiplier > 1)}, "
        f"stock {view.stock}"
    )
    melds, loose = best_arrangement(view.hand)
    melded = all_of(map(row, melds)) if melds else "no meld"
    lines = [
        f"Hand: {melded}, with {row(loose)} loose" if loose else f"Hand: {melded}",
        f"Pile: {row(view.pile) or 'empty'}. Pickups: {row(view.pickups) or 'none'}",
        f"The opponent {_their_play(view)}",
        f"Played {verdict.played}; best {verdict.best}; loss {verdict.loss:.1f}",
        *(f"- {say(fact)}" for fact in decision.reasons()),
    ]
    return "\n  ".join([table, *lines])


def flagged_moves(moves: int, seed: int, per_match: int = 2) -> Iterator[tuple[str, Decision]]:
    """Each with its kind of player. The kinds take turns, and every third is near the target."""
    sources = {key: _flagged(*key, seed, per_match) for key in product(READ, (False, True))}
    turns = zip(cycle(READ), cycle((False, False, True)))
    return ((name, next(sources[name, near])) for name, near in islice(turns, moves))


def sample(moves: int, seed: int) -> list[str]:
    return [f"{n}. {_shown(*move)}" for n, move in enumerate(flagged_moves(moves, seed), 1)]
