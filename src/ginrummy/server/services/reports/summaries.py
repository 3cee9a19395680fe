"""The summary of a match that is over."""

from ginrummy import coach
from ginrummy.coach.rating import suggested_level
from ginrummy.coach.summary import headline
from ginrummy.language import _
from ginrummy.server.services import analysing
from ginrummy.server.services.reports import wins
from ginrummy.server.services.reports.ratings import (
    RATED_MATCHES,
    Career,
    Example,
    Rated,
    costliest,
    placed,
)
from ginrummy.server.services.reports.reviews import MatchReview
from ginrummy.server.store.database import Database
from ginrummy.server.store.history import Place, find, newest
from ginrummy.table.records import Pov

_LATELY = 50  # matches
_MUCH_HELP = 2  # points a hand: beyond it, the play is not the player's own to praise


class MatchSummary(wins.Ended, Rated):
    luck: float
    mistakes: float
    headline: str
    rating_before: int | None
    decision: Example | None
    suggested_level: str | None


def finished_match(db: Database, asker: str, match_id: str) -> tuple[Pov, Place | None]:
    """With where its rating reads back from: the present, unless the match is long past."""
    pov = wins.finished_match(db, asker, match_id)
    if any(match.id == match_id for match in newest(db, asker, None, _LATELY)):
        return pov, None
    place = find(db, asker, match_id)
    return pov, place and (place[0], f"{match_id}0")  # just after it


def summary(
    db: Database, asker: str, pov: Pov, start: Place | None, review: MatchReview
) -> MatchSummary:
    matches = analysing.latest(db, asker, True, RATED_MATCHES, start)
    # A match that was over before a move is not counted.
    own = [match for match in matches if match.listed.id == pov.table.id]
    career = Career(matches if own else [])
    count = career.matches.index(own[0]) + 1 if own else 0
    before, after = career.ratings_after(max(0, count - 1), count)
    finished = [place for match in own for place in placed(match) if place.hand.finished]
    made = [(place, mistake) for place in finished for mistake in place.hand.mistakes]
    hands, luck, mistakes = len(review["hands"]), review["luck"], review["mistakes"]
    won, level = pov.match.winner == pov.seat, pov.level
    if sum(match.saved_by_help for match in own) > _MUCH_HELP * hands:
        verdict = _("You put the help to good use") if won else _("The help saved you some points")
    else:  # a match can be won on fewer points, as in Hollywood, or by a resignation
        verdict = headline(1 if won else -1, luck, mistakes, hands)
    return {
        **wins.ended(pov),
        **career.rated(count),
        "luck": luck,
        "mistakes": mistakes,
        "headline": verdict,
        "rating_before": before.value if before else None,
        "decision": costliest(db, asker, made, min(coach.verdicts.THRESHOLDS.values())),
        "suggested_level": suggested_level(after, level, won=won) if after and level else None,
    }
