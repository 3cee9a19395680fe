"""A visitor's statistics. A long history costs no more than its latest matches."""

from typing import TypedDict

from ginrummy.players.levels import LEVELS
from ginrummy.rules.variants import CUSTOM, PRESETS
from ginrummy.server.services import analysing
from ginrummy.server.services.analysing import JudgedMatch
from ginrummy.server.services.reports import ratings, wins
from ginrummy.server.store import tallies
from ginrummy.server.store.database import Database
from ginrummy.server.store.tallies import Counts, Tally
from ginrummy.table.shapes import House, timestamp


class Endings(TypedDict):
    played: int
    gin: int
    knock: int
    undercut: int
    was_undercut: int
    wall: int


class LevelRecord(TypedDict):
    rules: str
    house: House
    level: str
    won: int
    won_with_help: int  # of those won
    lost: int
    unfinished: int
    hands: Endings


class MatchMistakes(TypedDict):
    match: str
    rules: str
    house: House
    started_at: str
    decisions: int
    loss_per_decision: float
    hinted: bool
    takebacks: int


class Progress(ratings.Rated):
    wins: list[wins.LevelWins]
    records: list[LevelRecord]
    hands: Endings
    mistakes: list[MatchMistakes]
    ratings: list[ratings.PastRating]
    leaks: list[ratings.LeakCost]
    leak_hands: int


def _endings(counts: Counts) -> Endings:
    return {
        "played": counts.hands,
        "gin": counts.gin,
        "knock": counts.knock,
        "undercut": counts.undercut,
        "was_undercut": counts.was_undercut,
        "wall": counts.wall,
    }


def _record(tally: Tally) -> LevelRecord:
    counts = tally.counts
    return {
        "rules": tally.rules.name,
        "house": tally.rules.terms,
        "level": tally.level,
        "won": counts.won,
        "won_with_help": counts.won_with_help,
        "lost": counts.lost,
        "unfinished": counts.matches - counts.won - counts.lost,
        "hands": _endings(counts),
    }


def _menu_order(tally: Tally) -> tuple[int, str, int]:
    rules = tally.rules
    return (
        [*PRESETS, CUSTOM].index(rules.name),
        str(rules.terms),
        [*LEVELS, "friend"].index(tally.level),
    )


def _mistakes(judged: JudgedMatch) -> MatchMistakes | None:
    """What a match's finished hands add up to. What help saved counts as lost."""
    match, hands = judged.listed, judged.finished
    if not (decisions := sum(hand.decisions for hand in hands)):
        return None
    loss = judged.saved_by_help + sum(mistake.loss for hand in hands for mistake in hand.mistakes)
    return {
        "match": match.id,
        "rules": match.sheet.rules.name,
        "house": match.sheet.rules.terms,
        "started_at": timestamp(match.started_at),
        "decisions": decisions,
        "loss_per_decision": round(loss / decisions, 3),
        "hinted": match.hinted,
        "takebacks": match.takebacks,
    }


def progress(db: Database, asker: str, ready: bool, recent: int) -> Progress:
    matches = analysing.latest(db, asker, ready, ratings.RATED_MATCHES)
    career = ratings.Career(matches)
    leaks, leak_hands = career.leaks(db, asker)
    records = sorted(tallies.by_terms_and_level(db, asker, recent), key=_menu_order)
    return {
        "wins": wins.by_level(db, asker),
        "records": list(map(_record, records)),
        "hands": _endings(tallies.total(db, asker)),
        "mistakes": [*filter(None, map(_mistakes, matches[:recent][::-1]))],
        **career.rated(len(matches)),
        "ratings": career.chart(),
        "leaks": leaks,
        "leak_hands": leak_hands,
    }
