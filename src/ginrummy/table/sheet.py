"""A match's score sheet, with every sum that a paper one has."""

from typing import TypedDict, cast

from ginrummy.rules.scoresheet import Scoresheet, extra_boxes
from ginrummy.rules.showdown import Outcome
from ginrummy.table.records import FinishedHand, Pov
from ginrummy.table.seats import games, name, sides, standing, who
from ginrummy.table.shapes import Game, Scores, Sides, Standing, Who


class Entry(TypedDict):
    """A game in which a hand's points were entered, and its winner's total there afterwards."""

    game: int
    total: int


class SheetLine(TypedDict):
    number: int
    dealer: Who
    upcard: str
    outcome: Outcome
    knocker: Who | None
    winner: Who | None
    points: int
    multiplier: int
    scores: Scores
    entries: list[Entry]
    extra_boxes: int  # with each entry


class Account(TypedDict):
    points: int
    boxes: int
    box_bonus: int
    game_bonus: int
    shutout_bonus: int
    total: int


class SheetGame(Game):
    carried: Scores
    boxes: Scores
    extra_boxes: Scores  # those among `boxes` that the listed hands earned as extras
    accounts: Sides[Account] | None


class Sheet(Standing):
    level: str | None
    games: list[SheetGame]
    hands: list[SheetLine]


def sheet(pov: Pov, hands: list[FinishedHand]) -> Sheet:
    now = pov.match.sheet
    at_first = hands[0].sheet_before if hands else now  # a practice hand begins with points
    columns: list[SheetGame] = [
        {
            **game,
            "carried": sides(at_first.games[index].points, pov),
            "boxes": sides(now.games[index].boxes, pov),
            "extra_boxes": sides([_extra_boxes(hands, index, seat) for seat in (0, 1)], pov),
            "accounts": None if now.winner is None else sides(_accounts(now, index), pov),
        }
        for index, game in enumerate(games(now, pov))
    ]
    lines = [_line(hand, pov) for hand in hands]
    return {**standing(now, pov, pov.names), "level": pov.level, "games": columns, "hands": lines}


def _extra_boxes(hands: list[FinishedHand], game: int, seat: int) -> int:
    return sum(
        extra_boxes(hand.sheet_before.rules, hand.result.outcome)
        for hand in hands
        if hand.result.winner == seat and game in hand.sheet_before.entries_for(seat)
    )


def _accounts(sheet: Scoresheet, game: int) -> list[Account]:
    both = [sheet.account(sheet.games[game], seat) for seat in (0, 1)]
    return [cast(Account, {**account._asdict(), "total": account.total}) for account in both]


def _line(hand: FinishedHand, pov: Pov) -> SheetLine:
    winner, before = hand.result.winner, hand.sheet_before
    after = before.after(winner, hand.result.points, hand.result.outcome)
    entries: list[Entry] = []
    if winner is not None:
        entered = before.entries_for(winner)
        entries = [{"game": n, "total": after.games[n].points[winner]} for n in entered]
    return {
        "number": hand.number,
        "dealer": name(hand.dealt.dealer, pov),
        "upcard": str(hand.dealt.upcard),
        "outcome": hand.result.outcome,
        "knocker": who(hand.result.knocker, pov),
        "winner": who(winner, pov),
        "points": hand.result.points,
        "multiplier": hand.dealt.multiplier,
        "scores": sides(after.scores, pov),
        "entries": entries,
        "extra_boxes": extra_boxes(before.rules, hand.result.outcome),
    }
