import json
import random
from contextlib import contextmanager

import pytest

from ginrummy import OKLAHOMA, STANDARD, house_rules
from ginrummy.rules.export import DealtHand
from ginrummy.rules.hand import Hand
from ginrummy.rules.shuffle import shuffle
from ginrummy.rules.variants import PRESETS, RARER_TERMS
from ginrummy.rules.verify import NotAnExportError, VerifyError, verify_download, verify_match
from tests.rules.helpers import export_match, positions, random_export, random_rules
from tests.support.releases import read

SEED = "ab" * 32


@pytest.fixture
def export():
    return random_export(OKLAHOMA, seed=1)


def places(node):
    """Every (container, key) in a document."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@contextmanager
def restored(node):
    saved = node.copy()
    yield
    node.clear()
    node.update(saved) if isinstance(node, dict) else node.extend(saved)


def first_hand(seed=SEED, dealer=None, rules=STANDARD):
    deck, first_dealer = shuffle(seed, "")
    hand = Hand.deal(rules, deck, first_dealer if dealer is None else dealer)
    return list(positions(hand, random.Random(1), care=1))


def test_true_exports_verify():
    rng = random.Random(1)
    for seed, rules in enumerate([*PRESETS.values(), *(random_rules(rng) for _ in range(6))]):
        export = json.loads(json.dumps(random_export(rules, seed)))
        match = verify_match(export).match
        assert (match.number, match.scores) == (len(export["hands"]), (*export["scores"].values(),))
        assert (export["version"], match.rules) == (3, rules)
        assert export["winner"] == ["you", "computer"][match.winner]


def test_a_hand_in_play_is_left_out():
    export = export_match(STANDARD, [DealtHand(first_hand()[-2], SEED)])
    assert export["hands"] == [] and SEED not in json.dumps(export)
    assert verify_match(export).match is None


def in_version_1(export):
    for record in (export, *export["hands"]):
        del record["games"]
    del export["house"], export["settlement"]
    return export | {"version": 1}


def in_version_2(export):
    return export | {"version": 2, "house": house_rules(**export["house"]).stored_terms}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_any_change_to_any_field_is_caught(version):
    export = export_match(OKLAHOMA, [DealtHand(first_hand(rules=OKLAHOMA)[-1], SEED)])
    if version < 3:
        export = in_version_1(export) if version == 1 else in_version_2(export)
    rng, verified = random.Random(1), verify_match(export)
    found_under = {}
    for node, key in places(export):
        found_under.setdefault(key if isinstance(key, str) else type(node[key]), []).append(
            node[key]
        )

    def assert_caught():
        with pytest.raises((VerifyError, NotAnExportError)) as refusal:
            verify_match(export)
        assert str(refusal.value).isprintable()

    for node, key in list(places(export)):
        true = node[key]
        alike = [v for v in found_under[key if isinstance(key, str) else type(true)] if v != true]
        nearly = [true + 1, true + 0.5, str(true)] if type(true) is int else []
        if (key, true) == ("version", 2):
            nearly.remove(3)  # which may leave out the rarer terms
        strangers = [None, True, False, "you", "computer", "standard", "\ud800\n", [], {}, [[1]]]
        for false in [*rng.sample(alike, min(3, len(alike))), *nearly, *strangers]:
            if json.dumps(false) != json.dumps(true):
                with restored(node):
                    node[key] = false
                    assert_caught()
        with restored(node):
            del node[key]
            if key in RARER_TERMS:
                assert verify_match(export) == verified
            else:
                assert_caught()
        with restored(node):
            node.update(note="") if isinstance(node, dict) else node.insert(key, true)
            assert_caught()
    assert verify_match(export) == verified


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda hand: hand.update(seed=SEED), "commitment is .*, but the seed hashes to"),
        (lambda hand: hand.update(nonce="mine"), "deck entry 1 is .*, but the seed and nonce give"),
        (lambda hand: hand["deck"].pop(), "deck has 51 entries, not 52"),
        (
            lambda hand: hand["moves"][0].update(move="stock"),
            "move 1: stock is illegal: First take",
        ),
        (lambda hand: hand["moves"][2].update(move="fold"), "move 3: 'fold' is not a move"),
        (lambda hand: hand["moves"].pop(), "its moves stop before the hand is over"),
        (lambda hand: hand["result"].update(points=999), "result.points is 999, but the replay"),
        (lambda hand: hand["scores"].update(you=-1), "scores.you is -1, but the replay gives"),
    ],
)
def test_the_first_thing_wrong_is_named(export, change, message):
    change(export["hands"][1])
    export["hands"][2]["dealer"] = export["winner"] = "nobody"
    with pytest.raises(VerifyError, match=f"^hand 2: {message}"):
        verify_match(export)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda hands: hands.pop(0), "hand 1: number is 2"),
        (lambda hands: hands.pop(), r"scores\.\w+ is"),
        (lambda hands: hands.insert(1, hands[0]), "hand 2: seed was revealed in an earlier hand"),
        (lambda hands: hands.append({"seed": SEED, "nonce": ""}), "This match is over"),
    ],
)
def test_hands_cannot_be_dropped_or_added(export, change, message):
    change(export["hands"])
    with pytest.raises(VerifyError, match=message):
        verify_match(export)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda export: export["house"].update(box_bonus=24), 'rules is "hollywood", but'),
        (lambda export: export["house"].update(games=2), "house: The term 'games' must be 1 or 3"),
        (lambda export: export["house"].pop("shutout"), 'rules is "hollywood", but'),
        (lambda export: export["house"].pop("gin_bonus"), "house.gin_bonus is missing"),
        (lambda export: export["settlement"].update(you=1), "settlement.you is 1, but"),
        (lambda export: export["hands"][0]["games"][1].update(you=9), "hand 1: games entry 2.you"),
        (lambda export: export.update(version=1), "not standard or oklahoma"),
    ],
)
def test_the_terms_and_the_settlement_are_checked(change, message):
    export = random_export(house_rules("hollywood"), seed=1)
    change(export)
    with pytest.raises(VerifyError, match=message):
        verify_match(export)


def test_version_1_has_no_later_field(export):
    with pytest.raises(VerifyError, match='hand 1: "games" is not a field'):
        verify_match(export | {"version": 1})
    with pytest.raises(VerifyError, match='"opponent" is not a field'):
        verify_match(in_version_1(export) | {"opponent": "friend", "host": "you"})


@pytest.mark.parametrize("terms", [*({term: 1} for term in RARER_TERMS), {"shutout": "points"}])
def test_version_2_has_no_later_term(terms):
    export = random_export(house_rules(target=1, **terms), seed=1)
    with pytest.raises(VerifyError, match=f"^house: version 2 has no .*{next(iter(terms))}"):
        verify_match(in_version_2(export))


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("2", 'the text "2", not a number'),
        (True, "true, not a whole number from 1 up"),
        (None, "null, not a whole number from 1 up"),
        ([1], "a list, not a whole number from 1 up"),
        (1.5, "1.5, not a whole number from 1 up"),
        (0, "0, not a whole number from 1 up"),
        (4.0, "4, and this ginrummy reads up to version [13]"),
        (..., "missing"),
    ],
)
def test_a_version_that_cannot_be_read_is_refused_with_its_cause(version, cause):
    def with_version(document):
        del document["version"]
        return document if version is ... else document | {"version": version}

    with pytest.raises(NotAnExportError, match=f"^its format version is {cause}$"):
        verify_match(with_version(read("1.0.0/export.json")))
    with pytest.raises(NotAnExportError, match=f"^its format version is {cause}$"):
        list(verify_download(with_version(read("1.1.0/download.json"))))
    download = read("1.1.0/download.json")
    download["matches"][0]["export"] = with_version(download["matches"][0]["export"])
    with pytest.raises(NotAnExportError, match=f"^match 1: its format version is {cause}$"):
        list(verify_download(download))


def test_the_server_cannot_pick_the_first_dealer():
    hand = first_hand(dealer=1 - shuffle(SEED).first_dealer)[-1]
    with pytest.raises(VerifyError, match="hand 1: dealer is"):
        verify_match(export_match(STANDARD, [DealtHand(hand, SEED)]))


def test_a_deck_with_no_seed_does_not_verify():
    with pytest.raises(VerifyError, match="hand 1: seed is null"):
        verify_match(export_match(STANDARD, [DealtHand(first_hand()[-1], None)]))
