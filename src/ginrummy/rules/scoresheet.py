"""Scoring across hands: the games of a match, who won it, and the settlement."""

from __future__ import annotations

from typing import NamedTuple

from ginrummy.rules.showdown import Outcome
from ginrummy.rules.variants import Rules

Pair = tuple[int, int]  # by seat


class Game(NamedTuple):
    """One column of the sheet."""

    points: Pair = (0, 0)
    boxes: Pair = (0, 0)  # one for each entry, and the extra ones that came with it


class Account(NamedTuple):
    """What one game adds to one seat's settlement, line by line."""

    points: int
    boxes: int
    box_bonus: int  # for all the boxes
    game_bonus: int
    shutout_bonus: int

    @property
    def total(self) -> int:
        return self.points + self.box_bonus + self.game_bonus + self.shutout_bonus


class Scoresheet(NamedTuple):
    """The running totals of a match. Its size does not grow with the hands played.

    >>> from ginrummy import house_rules
    >>> sheet = Scoresheet.blank(house_rules("hollywood")).after(0, 30).after(0, 12)
    >>> [game.points for game in sheet.games]
    [(42, 0), (12, 0), (0, 0)]
    """

    rules: Rules
    games: tuple[Game, ...]
    resigned: int | None = None  # the seat that gave up the match, and with it every open game

    @staticmethod
    def blank(rules: Rules) -> Scoresheet:
        return Scoresheet(rules, (Game(),) * rules.games)

    @staticmethod
    def at(rules: Rules, scores: Pair) -> Scoresheet:
        """A sheet of which only the first game's scores are known. Each counts as one entry."""
        first = Game(scores, (int(scores[0] > 0), int(scores[1] > 0)))
        return Scoresheet(rules, (first, *Scoresheet.blank(rules).games[1:]))

    def game_winner(self, game: Game) -> int | None:
        best = max(game.points)
        if best >= self.rules.target:
            return game.points.index(best)
        return None if self.resigned is None else 1 - self.resigned

    @property
    def open_games(self) -> list[int]:
        return [n for n, game in enumerate(self.games) if self.game_winner(game) is None]

    @property
    def scores(self) -> Pair:
        """The points in the first open game, or in the last game once all are closed."""
        return self.games[min(self.open_games, default=-1)].points

    @property
    def winner(self) -> int | None:
        """Whoever won more games, once all are closed; or whoever did not resign."""
        if self.resigned is not None:
            return 1 - self.resigned
        winners = [self.game_winner(game) for game in self.games]
        return None if None in winners else max((0, 1), key=winners.count)

    def entries_for(self, seat: int) -> list[int]:
        """The games in which this seat's next win would be entered."""
        entered = [n for n in self.open_games if self.games[n].boxes[seat]]
        empty = [n for n in self.open_games if n not in entered]
        return sorted(entered + empty[:1])

    def after(
        self, winner: int | None, points: int, outcome: Outcome = Outcome.KNOCK
    ) -> Scoresheet:
        """The sheet with a hand's result. A hand that nobody won leaves it as it is."""
        if winner is None:
            return self
        games, earned = list(self.games), 1 + extra_boxes(self.rules, outcome)
        for n in self.entries_for(winner):
            so_far, boxes = games[n]
            games[n] = Game(_add(so_far, winner, points), _add(boxes, winner, earned))
        return Scoresheet(self.rules, tuple(games))

    def swapped(self) -> Scoresheet:
        """The sheet with the seats exchanged."""
        games = (Game(game.points[::-1], game.boxes[::-1]) for game in self.games)
        resigned = None if self.resigned is None else 1 - self.resigned
        return Scoresheet(self.rules, tuple(games), resigned)

    def account(self, game: Game, seat: int) -> Account:
        rules, boxes, won = self.rules, game.boxes[seat], self.game_winner(game) == seat
        plain = Account(
            game.points[seat], boxes, boxes * rules.box_bonus, won * rules.game_bonus, 0
        )
        if not won or game.boxes[1 - seat]:
            return plain
        doubled = {"none": 0, "bonus": plain.game_bonus, "points": plain.points, "all": plain.total}
        return plain._replace(shutout_bonus=doubled[rules.shutout])

    @property
    def settlement(self) -> Pair | None:
        """Each seat's points and bonuses over all the games, once the match is over."""
        if self.winner is None:
            return None
        first, second = (sum(self.account(g, seat).total for g in self.games) for seat in (0, 1))
        return first, second


def extra_boxes(rules: Rules, outcome: Outcome) -> int:
    """Beside the one box of its entry, in each game in which a hand is entered."""
    if outcome in (Outcome.GIN, Outcome.BIG_GIN):
        return rules.gin_boxes
    return rules.undercut_boxes if outcome is Outcome.UNDERCUT else 0


def _add(pair: Pair, seat: int, amount: int) -> Pair:
    return (pair[0], pair[1] + amount) if seat else (pair[0] + amount, pair[1])
