"""A journal gives back the match that was played, and nothing that could not have been."""

import json
from copy import deepcopy
from typing import Any

import pytest

from ginrummy.rules.variants import PRESETS, STANDARD
from ginrummy.table import journal, records
from ginrummy.table.errors import Invalid
from ginrummy.table.records import Pov
from ginrummy.table.view import view
from tests.support.journals import played

KEPT, TABLES = played(STANDARD, 1)
FIRST, LAST = KEPT["hands"][0], len(KEPT["hands"])


@pytest.mark.parametrize("preset", ["standard", "oklahoma", "classic", "hollywood"])
def test_replay_gives_every_table_that_play_gave(preset: str) -> None:
    kept, tables = played(PRESETS[preset], 2)
    again = list(journal.replay(json.loads(json.dumps(kept)) | {"later": 1}))
    assert [table._replace(hinted=False) for table in again] == tables
    assert again[-1].hinted
    assert again[-1].takebacks


def test_an_offline_view_claims_no_proof() -> None:
    seen = view(Pov(list(journal.replay(played(STANDARD, 1, helped=0)[0]))[-1], 0))
    assert (seen["offline"], seen["hinted"]) == (True, False)
    assert seen["result"]
    assert seen["commitment"] is seen["next_commitment"] is seen["result"]["proof"] is None


def test_a_hint_is_noted_once_and_not_between_hands() -> None:
    once = journal.with_hint(journal.begin(TABLES[0], 0), TABLES[0])
    assert once["hands"][0]["hints"] == [len(TABLES[0].match.hand.history)]
    assert journal.with_hint(once, TABLES[0]) == once
    assert journal.with_hint(KEPT, TABLES[-1]) == KEPT


def first(**changes: object) -> dict[str, Any]:
    return {"hands": [{**FIRST, **changes}, *KEPT["hands"][1:]]}


def opening(*entries: str) -> dict[str, Any]:
    """You are offered the upcard first."""
    return {"dealer": 1, **first(log=["", *entries], hints=[])}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2, "hands": None}, "newer release"),
        ({"format": True}, "'format' is missing or wrong"),
        ({"id": "A" * 20}, "'id' is"),
        ({"level": ""}, "'level' is"),
        ({"dealer": 2}, "'dealer' is"),
        ({"played_at": "noon"}, "'played_at' is"),
        ({"hands": []}, "'hands' is"),
        ({"terms": {}}, "terms lack 'target'"),
        ({"terms": {**KEPT["terms"], "target": 501}}, "'target' must be a whole number"),
        (first(deck=FIRST["deck"][2:4] + FIRST["deck"][2:]), "deck of hand 1 is not the 52"),
        (first(deck="x" * 104), "deck of hand 1 is not the 52"),
        (first(log=[]), "'log' of hand 1"),
        (first(hints=[True]), "'hints' of hand 1"),
        (first(hints=[999]), "Hand 1 has a hint at step 999"),
        (first(log=FIRST["log"][:-1], hints=[]), "Entry 1 of hand 2 .* Finish this hand"),
        (first(log=[*FIRST["log"], "takeback"]), "hand 1 .* This hand is over, so no move"),
        (first(log=[*FIRST["log"], "deal"]), "does not begin with a move"),
        (first(log=[*FIRST["log"], "stock"]), "This hand is over"),
        ({"hands": [*KEPT["hands"], FIRST]}, f"hand {LAST + 1} .* This match is over"),
        (opening("takeback"), "Entry 2 of hand 1 .* no move in this hand to take back"),
        (opening("stock"), "First take the upcard or pass"),
        (opening(""), "does not begin with a move"),
        (opening("pass"), "stops before the computer's turn"),
        (opening("pass,take"), "stops before the computer's turn"),
        (opening("pass,stock"), "First take the upcard or pass"),
        (opening("pass,pass,stock"), "goes on after the computer's turn"),
        (opening("pass, pass"), "not how moves are written"),
        (opening("pass, "), "not how moves are written"),
        (opening("take", "discard 1x"), "Entry 3 .* not how moves are written"),
        (opening("take", f"knock {FIRST['deck'][:2]} {FIRST['deck'][2:8]}"), "neither a set nor"),
    ],
)
def test_a_fault_is_named(changes: dict[str, Any], cause: str) -> None:
    wrong: Any = deepcopy(KEPT) | changes
    with pytest.raises(Invalid, match=cause):
        list(journal.replay(wrong))


def test_takebacks_are_limited_as_at_the_table(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(records, "MOST_TAKEBACKS", 2)
    with pytest.raises(Invalid, match="allows 2 takebacks"):
        list(journal.replay(KEPT))
