"""Two players against each other under our own rules, on mirrored deals."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from ginrummy.lab.contest import Pair, Pairing, Played, Progress, Tally, in_workers, pairings, tally
from ginrummy.players.levels import Player
from ginrummy.rules.match import Match
from ginrummy.rules.moves import IllegalMove
from ginrummy.rules.shuffle import shuffle
from ginrummy.rules.variants import Rules


def play_hand(match: Match, players: Sequence[Player], rng: Random) -> Match:
    """Play the current hand to its end, from wherever it stands. The players are by seat."""
    while match.hand.result is None:
        seat = match.hand.turn
        view = match.view(seat)
        move = players[seat](view, rng)
        try:
            match = match.play(move)
        except IllegalMove as error:
            error.add_note(f"{players[seat]!r} played '{move}' in {view}")
            raise
    return match


def play_match(rules: Rules, players: Sequence[Player], seed: str) -> Iterator[Match]:
    """Play a match, yielding it at the end of each hand. The seed fixes all that happens."""
    rng = Random(seed)
    match = Match.start(rules, *shuffle(seed))
    scored = redeals = 0
    while True:
        match = play_hand(match, players, rng)
        yield match
        if match.winner is not None:
            return
        # Decks go by the hands scored, as the deal does. Otherwise a wall in one match of a pair
        # would hand the same player the same cards in both from then on.
        walled = match.sheet == match.sheet_before
        scored, redeals = (scored, redeals + 1) if walled else (scored + 1, 0)
        match = match.deal(shuffle(seed, f"{scored}-{redeals}").deck)


def _play_pair(rules: Rules, first: Player, second: Player, pairing: Pairing) -> Pair:
    pair = []
    for seat in pairing.seats:
        *_, match = play_match(rules, (second, first) if seat else (first, second), pairing.seed)
        pair.append(Played(won=match.winner == seat, hands=match.number))
    return tuple(pair)


def run(
    first: Player,
    second: Player,
    rules: Rules,
    *,
    matches: int,
    seed: int,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Tally:
    """The first player's results. With several jobs, the players must be picklable."""
    play, work = partial(_play_pair, rules, first, second), pairings(matches, seed)
    return tally(map(play, work) if jobs == 1 else in_workers(play, work, jobs), progress)
