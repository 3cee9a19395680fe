"""A match at a table, with no server and no store."""

import subprocess
import sys
from random import Random

import pytest

from ginrummy import OKLAHOMA, STANDARD
from ginrummy.rules.hand import Hand
from ginrummy.table import friends, log, play
from ginrummy.table.computer import plain_move
from ginrummy.table.dealer import Dealer
from ginrummy.table.errors import Invalid, NotNow
from ginrummy.table.play import MoveRequest
from ginrummy.table.records import Friend, Pov
from ginrummy.table.view import view

SEED = "5" * 64


class SeededDealer(Dealer):
    def __init__(self):
        self._rng = Random(1)

    def new_seed(self):
        return self._rng.randbytes(32).hex()


def computer(_level, seen):
    return plain_move(seen)


def test_it_loads_only_the_rules_and_the_standard_library():
    script = (
        "import sys, pkgutil; old = set(sys.modules); import ginrummy.table as t; "
        "[__import__(m.name) for m in pkgutil.iter_modules(t.__path__, 'ginrummy.table.')]; "
        "print(*set(sys.modules) - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"ginrummy"}
    ours = {name.split(".")[1] for name in loaded if name.startswith("ginrummy.")}
    assert ours == {"language", "rules", "table"}


def test_a_whole_match_with_takebacks_is_played_and_replayed_from_its_log():
    dealer, rng = SeededDealer(), Random(2)
    pov = play.start(OKLAHOMA, "beginner", SEED, "", dealer, computer)
    logs = {1: [log.entry(None, pov.table)]}
    while (shown := view(pov))["legal"]:
        if shown["can_take_back"] and rng.random() < 0.2:
            after, _ = play.take_back(pov, shown["seq"])
        else:
            move = "deal" if shown["result"] else str(plain_move(pov.match.view(0)))
            after, _ = play.move(pov, MoveRequest(shown["seq"], move), dealer, computer)
        entries, hand = logs.setdefault(after.match.number, []), after.match.hand
        entries.append(log.entry(pov.table, after))
        dealt = Hand.deal(OKLAHOMA, hand.deck, hand.dealer)
        assert log.replay(dealt, entries) == (hand, after.steps)
        assert after.seq == shown["seq"] + 1
        pov = pov._replace(table=after)
    assert shown["winner"] and shown["takebacks"] > 0 and len(logs) > 1


def test_a_stale_or_illegal_move_is_refused():
    pov = play.start(STANDARD, "beginner", SEED, "", Dealer(), computer)
    with pytest.raises(NotNow, match="moved on"):
        play.move(pov, MoveRequest(7, "take"), Dealer(), computer)
    for text in ("deal", "resign", "discard 11h"):
        with pytest.raises(Invalid):
            play.move(pov, MoveRequest(0, text), Dealer(), computer)


def test_a_friend_who_leaves_resigns_unless_the_match_is_over():
    table = friends.deal_first(Dealer(), "id", STANDARD, SEED, ("a", "b"))
    left = play.leave(Pov(table, 0))
    both = (Friend("Ann", 0, 0, left=True), Friend("Bo", 0, 0, left=False))
    shown = view(Pov(left, 1, both))
    assert (shown["winner"], shown["resigned"], shown["seq"]) == ("you", "friend", 2)
    assert play.leave(Pov(left, 1)).match.winner == 1
