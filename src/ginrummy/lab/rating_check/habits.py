"""Ways of using hints and takebacks, laid over hands that were played without any."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from ginrummy.coach.leaks import JudgedHand
from ginrummy.coach.mistakes import effort_of
from ginrummy.lab.rating_check.study import Choice, Played

MATCHES = 4


class Habit(NamedTuple):
    words: str
    when: Callable[[Choice, Random], bool]
    hint: bool  # or else a takeback
    mends: bool  # whether the best move is then played, in place of the player's own
    after: int = 0  # matches without help


def _discards(choice: Choice, _: Random) -> bool:
    return choice.made.discard


def _errs(choice: Choice, _: Random) -> bool:
    return choice.made.loss >= 1


def _unsure(choice: Choice, rng: Random) -> bool:
    return rng.random() < (1 / 2 if _errs(choice, rng) else 1 / 20)


HABITS = [
    Habit("Ignores a hint at each discard", _discards, True, False),
    Habit("The same, after one match without", _discards, True, False, 1),
    Habit("Takes back each mistake, and repeats it", _errs, False, False),
    Habit("Takes back each discard that is picked up", lambda c, _: c.picked_up, False, False),
    Habit("Takes back each mistake, and mends it", _errs, False, True),
    Habit("Follows a hint at each discard", _discards, True, True),
    Habit("The same, after one match without", _discards, True, True, 1),
    Habit("Follows a hint at one decision in 30", lambda _, rng: rng.random() < 1 / 30, True, True),
    Habit("Follows a hint whenever it may knock", lambda c, _: c.may_knock, True, True),
    Habit("Follows a hint at half its mistakes, and one other move in 20", _unsure, True, True),
    Habit("Follows a hint at every mistake, and nowhere else", _errs, True, True),
]


def with_habit(hands: Sequence[Played], habit: Habit, rng: Random) -> list[JudgedHand]:
    """The positions stay the same, so that the help is all that differs."""
    found = []
    for hand in hands:
        helps = hand.match >= hands[0].match + habit.after
        helped = [choice.made for choice in hand.choices if helps and habit.when(choice, rng)]
        standing = [
            made._replace(loss=0) if habit.mends and made in helped else made
            for made, *_ in hand.choices
        ]
        first, hinted = ([], {made.step for made in helped}) if habit.hint else (helped, set())
        effort = effort_of(standing, first, hinted, hand.judged.stake)
        found.append(hand.judged._replace(effort=effort))
    return found
