"""How long the review of a hand takes."""

from itertools import count, islice
from time import perf_counter

from ginrummy.coach.review import Review
from ginrummy.coach.wording import say
from ginrummy.lab.arena import play_match
from ginrummy.players.expert import prepare
from ginrummy.players.levels import player
from ginrummy.rules.variants import OKLAHOMA, STANDARD


def time_reviews(hands: int = 200, seed: int = 0) -> list[float]:
    """The seconds that each hand's review takes, with its luck and its reasons in words.

    The hands are Intermediate's against Expert, in matches of each variant by turns.
    """
    prepare()
    players = player("intermediate"), player("expert")
    matches = (play_match((STANDARD, OKLAHOMA)[n % 2], players, f"{seed}/{n}") for n in count())
    seconds = []
    for finished in list(islice((hand for match in matches for hand in match), hands)):
        start = perf_counter()
        review = Review(finished, 0, "expert")
        sum(review.lucks)
        for decision in review.decisions:
            for fact in decision.reasons():
                say(fact)
        seconds.append(perf_counter() - start)
    return seconds
