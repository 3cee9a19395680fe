"""A match looks right from either seat, in turn or out of it."""

import json
import re
from itertools import product
from random import Random

import pytest

from ginrummy.rules.cards import DECK, codes
from ginrummy.rules.match import Match
from ginrummy.rules.variants import PRESETS
from ginrummy.table.records import Friend, MatchKind, Pov, Secrets, Table
from ginrummy.table.view import view
from tests.rules.helpers import random_hands


def seen_from(seat, match):
    levels = ("beginner", "beginner")
    stored = Table("id", MatchKind.COMPUTER, levels, match, Secrets(None, "", "next"))
    return view(Pov(stored, seat))


@pytest.mark.parametrize("rules", ["oklahoma", "modern", "hollywood"])
def test_both_seats_get_the_same_view_of_the_same_cards_and_none_of_the_others(rules):
    rng = Random(rules)
    for _ in range(3):
        deck = rng.sample(DECK, len(DECK))
        match, mirror = (Match.start(PRESETS[rules], deck, dealer) for dealer in (0, 1))
        while match.hand.result is None:
            for seat in (0, 1):
                shown = seen_from(seat, match)
                assert shown == seen_from(1 - seat, mirror)
                hidden = set(codes(match.view(seat).unseen))
                assert hidden.isdisjoint(re.findall(r"\w+", json.dumps(shown)))
                if seat != match.hand.turn:
                    assert not (shown["legal"] or shown["after_discard"] or shown["drawn"])
                    assert set(shown["refusals"].values()) == {"It is not your turn."}
            move = rng.choice(match.legal_moves)
            match, mirror = match.play(move), mirror.play(move)
        assert seen_from(0, match) == seen_from(1, mirror) != seen_from(1, match)


def test_between_friends_no_view_names_a_hidden_card_under_any_terms_even_after_resigning():
    friends, hidden = (Friend(None, 0, 0, False),) * 2, Secrets("seed", "one\ntwo", "following")
    for hand in [hand for hands in random_hands(25, seed=3) for hand in hands[:-1]]:
        playing = Match.at(hand)
        for match, seat in product((playing, playing.resign(hand.turn)), (0, 1)):
            stored = Table("id", MatchKind.FRIEND, (None, None), match, hidden)
            words = set(re.findall(r"\w+", json.dumps(view(Pov(stored, seat, friends)))))
            assert words.isdisjoint({*codes(playing.view(seat).unseen), "seed", "following"})
            assert words >= set(codes(hand.hands[seat]))
