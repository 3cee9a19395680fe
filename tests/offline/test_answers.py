"""What the page asks of the Python on its device."""

import json

import pytest

from ginrummy.offline.answers import answer
from ginrummy.table.journal import replay
from tests.support import decks
from tests.support.devices import journal_of
from tests.support.releases import read


def ask(action, journal=None, **body):
    return json.loads(answer(json.dumps({"action": action, "journal": journal, "body": body})))


def test_each_deal_is_new_and_claims_no_check():
    first, second = (ask("start", rules="oklahoma", level="advanced") for _ in range(2))
    view = first["body"]
    assert (view["rules"], view["level"], view["offline"]) == ("oklahoma", "advanced", True)
    assert (view["commitment"], view["next_commitment"]) == (None, None)
    assert first["journal"]["hands"][0]["deck"] != second["journal"]["hands"][0]["deck"]
    assert ask("view", first["journal"])["body"] == view


def test_a_move_counts_only_if_its_journal_comes_back():
    dealt = journal_of(decks.knock())
    taken = ask("moves", dealt, seq=0, move="take")
    assert (taken["body"]["seq"], taken["listed"]["started"]) == (1, True)
    assert ask("view", dealt)["body"]["seq"] == 0

    again = ask("moves", taken["journal"], seq=0, move="take")
    assert (again["status"], again["body"]["seq"], "journal" in again) == (409, 1, False)


def test_help_is_in_the_journal_and_the_sheet_has_every_hand():
    hint = ask("hint", journal_of(decks.gin(), "expert"))
    assert (hint["body"]["move"], hint["listed"]["helped"]) == ("take", True)
    now = ask("moves", hint["journal"], seq=0, move="take")
    now = ask("takeback", now["journal"], seq=1)
    for seq, move in enumerate(["take", "knock Kc", "deal"], 2):
        now = ask("moves", now["journal"], seq=seq, move=move)
    *_, last = replay(now["journal"])
    assert (last.hinted, last.takebacks, last.match.number) == (True, 1, 2)
    [line] = ask("sheet", now["journal"])["body"]["hands"]
    assert (line["outcome"], line["points"], line["dealer"]) == ("gin", 92, "computer")


@pytest.mark.parametrize(
    ("action", "journal", "body", "status", "cause"),
    [
        ("start", None, {"rules": "custom", "house": {"target": 0}}, 422, "target"),
        ("moves", journal_of(decks.gin()), {"seq": 0, "move": "discard Kc"}, 422, "upcard"),
        ("view", {**journal_of(decks.gin()), "format": 2}, {}, 422, "newer release"),
        ("hint", read("1.2.0/journal.json"), {}, 409, "over"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(action, journal, body, status, cause):
    refused = ask(action, journal, **body)
    assert (refused["status"], refused.keys()) == (status, {"status", "body"})
    assert cause in refused["body"]["detail"]
