"""How long the review of a hand takes."""

import gc
from itertools import chain, count, islice
from time import perf_counter

from ginrummy.coach.review import Review
from ginrummy.coach.wording import say
from ginrummy.lab.arena import play_match
from ginrummy.players.expert import prepare
from ginrummy.players.levels import player
from ginrummy.rules.variants import OKLAHOMA, STANDARD


def time_reviews(hands: int = 200, seed: int = 0) -> list[float]:
    """The seconds that each hand's review takes, with its luck and its reasons in words.

    The hands are Intermediate's against Expert, in matches of each variant by turns. They are
    reviewed as against a lower level, which is more work.
    """
    prepare()
    gc.freeze()  # as the server does: searching Numba's objects for garbage takes 100 ms
    players = player("intermediate"), player("expert")
    matches = (play_match((STANDARD, OKLAHOMA)[n % 2], players, f"{seed}/{n}") for n in count())
    seconds = []
    for finished in list(islice((hand for match in matches for hand in match), hands)):
        start = perf_counter()
        review = Review(finished, 0, "advanced")
        reasons = [decision.reasons() for decision in review.decisions]
        reasons += map(review.luck_reasons, range(len(review.lucks)))
        for fact in chain(*reasons):
            say(fact)
        sum(review.chances)
        seconds.append(perf_counter() - start)
    gc.unfreeze()
    return seconds
