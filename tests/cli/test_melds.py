import pytest

ANSWER = "Melds:    7h 8h 9h\nUnmelded: Td\nDeadwood: 10\nCards read: 4\n"


@pytest.mark.parametrize("arguments", [["7h", "8h", "9h", "10d"], ["7♥ 8♥ 9♥", "ten", "of", "♦"]])
def test_cards_as_arguments(ginrummy, arguments):
    assert ginrummy("melds", *arguments) == (0, ANSWER, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_cards_on_standard_input(ginrummy, encoding):
    assert ginrummy("melds", stdin="7♥ 8♥\r\n9♥ 10♦\r\n".encode(encoding)) == (0, ANSWER, "")


def test_cards_from_a_windows_editor(ginrummy):
    assert ginrummy("melds", stdin="“7h”\u00a08h 9h 10d\x1a".encode()).out == ANSWER


@pytest.mark.parametrize("command", ["melds", "analyse"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_another_encoding_is_refused_with_the_cure(ginrummy, command, encoding):
    refusal = ginrummy(command, stdin="“7h” 8h 9h 10d".encode(encoding)).refusal
    assert refusal.startswith("ginrummy: standard input") and "save it as UTF-8" in refusal


def test_eleven_cards_get_the_best_discard(ginrummy):
    assert ginrummy("melds", "7h 8h 9h Kc Kd Ks 2c 2d 2s Ad Qh").out.splitlines() == [
        "Melds:    2c 2d 2s | Kc Kd Ks | 7h 8h 9h",
        "Unmelded: Ad Qh",
        "Deadwood: 11",
        "",
        "Best discard: Qh",
        "Melds:    2c 2d 2s | Kc Kd Ks | 7h 8h 9h",
        "Unmelded: Ad",
        "Deadwood: 1",
        "That is by deadwood alone. `ginrummy analyse` weighs outs and risks too.",
        "Cards read: 11",
    ]


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        pytest.param(b"7h 7H", "Duplicate card: 7h", id="duplicate"),
        pytest.param(b"7h 1s", "Ambiguous card '1s'", id="ambiguous"),
        pytest.param(b"7h 7x", "Unknown card '7x'", id="unknown"),
        pytest.param(b"7h 8h\0 9h", "has zero bytes", id="stray zero"),
        pytest.param(b"Ah to Qh", "at most 11 cards, not 12", id="twelve"),
        pytest.param(b" \n", "No cards", id="empty"),
        pytest.param(b"\x81\xff\x8d", "not UTF-8 text", id="binary"),
        pytest.param(b"7h " * 40_000, "too large", id="huge"),
    ],
)
def test_bad_hands_are_refused(ginrummy, stdin, cause):
    assert cause in ginrummy("melds", stdin=stdin).refusal
