"""Whole fast matches, for learning and for testing one net against another."""

from typing import Any

import numpy as np

from ginrummy.kernels.arrays import Doubles, Ints
from ginrummy.kernels.bitboards import deadwood
from ginrummy.kernels.machine import kernel
from ginrummy.kernels.recall import read_habits
from ginrummy.kernels.stakes import UNIT, read_stakes
from ginrummy.kernels.state import DISCARD, KNOCK, STOCK, TAKE, WALL
from ginrummy.lab.training.fast_match import (
    FastMatch,
    count_habits,
    deal,
    games_won,
    play,
    points_for,
    score,
    start,
)
from ginrummy.lab.training.lookahead import luck_of_ending, other_draws
from ginrummy.lab.training.playouts import Sides, compare_discards
from ginrummy.lab.training.rng import shuffle, uniform
from ginrummy.lab.training.samples import (
    Recorder,
    label_decisions,
    record_belief,
    record_decision,
    reward,
)
from ginrummy.lab.training.styles import choose
from ginrummy.players.chances import ELEVEN_MELDED, GIN, KNOCKED, UNDERCUT

_LONGEST = 300  # hands; two nets that cannot play yet may reach the wall for ever
_CLOSE_CALL = 12 / UNIT

FIXTURE = np.dtype(
    [
        ("deck_rng", "i8", 1),
        ("move_rng", "i8", 1),
        ("dealer", "i8"),
        # Filled in by play.
        ("hands", "i8"),
        ("points", "i8", 2),  # by seat, like the next
        ("games", "i8", 2),
    ]
)


def new_fixtures(matches: int, rng: np.random.Generator) -> Any:
    fixtures = np.zeros(matches, FIXTURE)
    for stream in ("deck_rng", "move_rng"):
        fixtures[stream] = rng.integers(1 << 62, size=(matches, 1))
    fixtures["dealer"][1::2] = 1
    return fixtures


@kernel
def next_hand(match: FastMatch, sides: Sides, deck_rng: Ints) -> None:
    shuffle(match.deck, deck_rng)
    deal(match)
    for seat in range(2):
        read_stakes(match.seats[seat], sides.chances[seat])
        read_habits(match.seats[seat])


@kernel
def _record(
    recorder: Recorder, match: FastMatch, sides: Sides, kind: int, option: int, rng: Ints
) -> None:
    """All that is learned from one decision. This uses up the seat's list of options."""
    seat, sampling = match.turn, recorder.sampling
    number = record_decision(recorder, match, sides.real_chances, option)
    if kind != TAKE and uniform(rng) < sampling.belief_rate:
        record_belief(recorder, match.seats[seat], match.seats[1 - seat].hand)
    if kind == STOCK and number >= 0 and sampling.outs_tried:
        sample = recorder.values[number]
        sample.other_draws, sample.real_share = other_draws(
            sides.nets[seat], match, sampling.outs_tried, rng
        )
    if kind == DISCARD and uniform(rng) < sampling.comparison_rate:
        compare_discards(recorder, match, sides, option, rng)


@kernel
def _finish_hand(match: FastMatch, sides: Sides, recorder: Recorder, rng: Ints) -> None:
    learning = recorder.cursor.learning
    while not match.over:
        seat = match.turn
        kind, card, option = choose(
            sides.nets[seat], match.seats[seat], sides.styles[seat], match.limit, rng
        )
        if learning[seat]:
            _record(recorder, match, sides, kind, option, rng)
        waiting = recorder.cursor.latest[1 - seat]
        if kind == STOCK and waiting >= 0:
            sample = recorder.values[waiting]
            sample.luck = luck_of_ending(match, sides.real_chances, sample.chosen)
        play(match, kind, card)
    for seat in range(2):
        if learning[seat]:
            label_decisions(
                recorder, seat, reward(match, sides.real_chances, seat, points_for(match, seat))
            )


@kernel
def _play_on(match: FastMatch, sides: Sides, recorder: Recorder, rng: Ints) -> None:
    """Discard in place of a close knock, off the record: else playing on is never valued."""
    state = match.seats[match.turn]
    option, knock = -1, -1e9
    for other in range(state.options):
        if state.kind[other] == KNOCK:
            knock = max(knock, state.value[other])
        elif state.kind[other] == DISCARD and (
            option < 0 or state.value[other] > state.value[option]
        ):
            option = other
    if option >= 0 and state.stock > WALL and state.value[option] >= knock - _CLOSE_CALL:
        recorder.cursor.learning[1 - match.turn] = False
        match.over = match.knocked = False
        record_decision(recorder, match, sides.real_chances, option)
        play(match, DISCARD, state.card[option])
        _finish_hand(match, sides, recorder, rng)


@kernel
def _count_ending(match: FastMatch, endings: Doubles) -> None:
    hand, terms = match.seats[match.turn].hand, match.seats[0].terms
    winner, ending, points = match.turn, KNOCKED, points_for(match, match.turn)
    if points < 0:
        winner, ending, points = 1 - winner, UNDERCUT, -points - terms.undercut_bonus
    elif deadwood(hand & ~(1 << match.knock_card)) == 0:
        ending = GIN if deadwood(hand) else ELEVEN_MELDED
        points = deadwood(match.seats[1 - winner].hand)
    endings[match.limit, int(winner == match.dealer), ending, points] += 1


@kernel
def play_matches(
    match: FastMatch,
    sides: Sides,
    fixtures: Any,
    learners: int,
    recorder: Recorder,
    endings: Doubles,
) -> None:
    """The seats below `learners` are recorded, and every scored hand is counted in `endings`."""
    cursor, games = recorder.cursor, match.seats[0].terms.games
    for fixture in fixtures:
        start(match, fixture.dealer)
        rng = fixture.move_rng
        while fixture.games[0] + fixture.games[1] < games and fixture.hands < _LONGEST:
            next_hand(match, sides, fixture.deck_rng)
            for seat in range(2):
                cursor.learning[seat], cursor.latest[seat] = seat < learners, -1
            _finish_hand(match, sides, recorder, rng)
            points = points_for(match, 0)
            for seat in range(2):
                count_habits(match, seat)
            if match.knocked:
                _count_ending(match, endings)
                if match.turn < learners and uniform(rng) < recorder.sampling.play_on_rate:
                    _play_on(match, sides, recorder, rng)
            score(match, points)
            fixture.hands += 1
            fixture.points[int(points < 0)] += abs(points) * match.seats[0].multiplier
            fixture.games[0], fixture.games[1] = games_won(match, 0), games_won(match, 1)
