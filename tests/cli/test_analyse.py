import json

import pytest

TEN = "Ah 2h 3h 7c 7d 7s 9d 10d Jd Kc"


def test_moves_are_ranked_with_their_reasons(ginrummy):
    lines = ginrummy("analyse", *TEN.split(), "--pile", "Qs 5c 4♥").out.splitlines()
    assert lines[3:9] == [
        "Cards read: 10",
        "Stock 29, knock limit 10, against Expert",
        "",
        "take: best",
        "  4♥ gives you the meld A♥ 2♥ 3♥ 4♥.",
        "  Taking 4♥ and knocking with K♣ is gin.",
    ]
    assert lines[10].startswith("stock: loses ")
    assert lines[-1].startswith("Your opponent may hold: ")


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (["--pile", "7h 4h"], "Stock 30, knock limit 7, first upcard 7h"),
        (["--pile", "As 4h"], "Stock 30, gin only, spade hand x2, first upcard As"),
        (["--pile", "Qs 4h", "--upcard", "5c"], "Stock 29, knock limit 5, first upcard 5c"),
    ],
)
def test_the_terms_that_were_assumed_are_shown(ginrummy, options, line):
    run = ginrummy("analyse", TEN, "--rules", "oklahoma", "--level", "beginner", *options)
    assert f"{line}, against Beginner" in run.out.splitlines()


def test_json_follows_the_house_rules(ginrummy):
    hand = b"A to 4 of hearts, 7c 7d 7s, 9d to Qd"
    run = ginrummy(
        "analyse", "--json", "--rules", "modern", "--house", '{"gin_bonus": 20}', stdin=hand
    )
    options, holds = map(json.loads(run.out).get, ("options", "holds"))
    assert [option["loss"] for option in options[:2]] == [0, 11]
    assert (options[0]["move"], len(holds)) == ("biggin", 41)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "give the pile"),
        (["--pile", "Kc"], "Kc is in the hand and in the pile"),
        (["--pile", "4h", "--stock", 32], "the stock has at most 31, not 32"),
        (["--pile", "4h", "--their-score", 100], "the match is over"),
        (["--pile", "4h", "--level", "master"], "unknown level"),
        (["--pile", "4h", "--house", '{"games": 2}'], "'games' must be"),
    ],
)
def test_an_impossible_position_is_refused(ginrummy, options, cause):
    assert cause in ginrummy("analyse", TEN, *options).refusal
