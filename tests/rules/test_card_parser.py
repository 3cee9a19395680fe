import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginrummy import CardError, parse_cards
from ginrummy.rules.cards import DECK
from tests.rules.helpers import cases, written
from tests.rules.phrases import FAULTS, Writer

RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"]


def glyph(card):
    return chr(0x1F0D0 - 16 * card.suit + card.rank + (card.rank > 11))


SPELLINGS = [
    str,
    glyph,
    lambda c: c.label,
    lambda c: c.label + "\ufe0f",
    lambda c: str(c).upper().replace("T", "10"),
    lambda c: str(c).lower()[::-1],
    lambda c: str(c).upper()[::-1].replace("T", "10"),
    lambda c: c.label[-1] + c.label[:-1],
    lambda c: f"{c.label[:-1]} {c.label[-1]}",
    lambda c: f"{c.label[-1]} {c.label[:-1]}",
    lambda c: f"{c.label[:-1]} of {SUIT_NAMES[c.suit]}",
    lambda c: f"the {RANK_NAMES.split()[c.rank - 1].title()} of {SUIT_NAMES[c.suit].title()}",
    lambda c: f"{RANK_NAMES.split()[c.rank - 1]} {SUIT_NAMES[c.suit]}".upper(),
]
SEPARATORS = [" ", ",", ", ", ";", "\t", "\r\n", "/", ".", " | ", "\u00a0", " + ", " and ", "、"]
SMALL_WORDS = [" a ", " and ", " kings ", "two ", "pair of ", "run of ", ": "]
hands = st.lists(st.sampled_from(DECK), unique=True, max_size=11).map(tuple)


@pytest.mark.parametrize("case", cases("typed-hands"), ids=lambda case: case["id"])
def test_known_texts(case):
    if case["error"] is None:
        assert written(parse_cards(case["text"])) == case["cards"]
    else:
        with pytest.raises(CardError, match=f"^{case['error'].title()}"):
            parse_cards(case["text"])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("", ""),
        (" []\n", ""),
        ("7 of hearts, 10 OF CLUBS & deuce of spades", "7h Tc 2s"),
        ("a king of spades, a queen of hearts and an 8 of clubs", "Ks Qh 8c"),
        ("A of spades, a 2 of hearts", "As 2h"),
        ("ace_of_spades queen-of-hearts TenOfClubs knave diamond", "As Qh Tc Jd"),
        ('["As", "10h"]', "As Th"),
        ('[{"rank": "7", "suit": "hearts"}, {"rank": "K", "suit": "clubs"}]', "7h Kc"),
        ("“As”, ‘Kd’ «7h»", "As Kd 7h"),  # noqa: RUF001
        ("7\u200bh\u200b8h\u2060 \u200e9h\u00ad", "7h 8h 9h"),
        ("7❤\ufe0f 8♠\ufe0e 🔟♦ 9\ufe0f\u20e3♣", "7h 8s Td 9c"),
        ("H7H8S10SJDACT", "7h 8h Ts Js Ad Tc"),
        ("10h10sAcAdAs2h3d", "Th Ts Ac Ad As 2h 3d"),
        ("7h H8 ♠K 10♦", "7h 8h Ks Td"),
        ("\x1b[1;31m7♥\x1b[0m 8c", "7h 8c"),
        ("7-H 9-H 10-S", "7h 9h Ts"),
        ("H-7, H-9", "7h 9h"),
        ("My hand: **7h** `8h`.", "7h 8h"),
        ("- 4h\n- 7h\n• 9c", "4h 7h 9c"),
        ("♠AKQ ♥T98 ♦72 ♣J", "As Ks Qs Th 9h 8h 7d 2d Jc"),
        ("S: A K 10\nH: 9 2", "As Ks Ts 9h 2h"),
        ("AK2♠ 105♥", "As Ks 2s Th 5h"),
        ("7-8-9♥ J♣♦♥ 2s", "7h 8h 9h Jc Jd Jh 2s"),
        ("7, 8 and 9 of hearts, king of hearts", "7h 8h 9h Kh"),
        ("4h to 7h, 9 through J of clubs", "4h 5h 6h 7h 9c Tc Jc"),
        ("2 3 4s 9h", "2s 3s 4s 9h"),
        ("5h 6h and a k of diamonds", "5h 6h Kd"),
        ("A 5 of clubs, a 10 of clubs and a 9♥", "5c Tc 9h"),
        ("5 6 7 of clubs, a Q of hearts", "5c 6c 7c Qh"),
        ("a 2 3 of hearts, 5c", "Ah 2h 3h 5c"),
        ("♠ a k q ♥ a 5 ♦ 7 2", "As Ks Qs Ah 5h 7d 2d"),
        ("hearts: 7 8 9, clubs: K, diamonds: -, spades: A 2", "7h 8h 9h Kc As 2s"),
        ("♥KQJ 456d", "Kh Qh Jh 4d 5d 6d"),
        ("♥ K Q J, 3-4-5 of clubs, 10d", "Kh Qh Jh 3c 4c 5c Td"),
        ("2, 5 and 9 of hearts", "2h 5h 9h"),
        ("9 of hearts, clubs and diamonds", "9h 9c 9d"),
        ("9hdc 2s", "9h 9d 9c 2s"),
        ("* 4h\n* 7h\n* *9c*\n", "4h 7h 9c"),
        ("4h-5h 9c-Jd", "4h 5h 9c Jd"),
        ("4h-7h-9h-Kc", "4h 7h 9h Kc"),
        ("🂡\ufe0f🂵 7d", "As 5h 7d"),
        ("i've got the 7, 8 and 9 of hearts, plus a 4 and a 5 of clubs!", "7h 8h 9h 4c 5c"),
        ("hearts - 7 8 9 / clubs - 2 3", "7h 8h 9h 2c 3c"),
        ("Hearts\n7 8 9\nClubs\n2 K", "7h 8h 9h 2c Kc"),
        ("Meld 1: 4h 5h 6h (run)\nMeld 2: 9c 9d 9s (set)", "4h 5h 6h 9c 9d 9s"),
        ("1. 7h\n2. 8h\n3. Kc?", "7h 8h Kc"),
        ("456h 789c KQd 2s 2d", "4h 5h 6h 7c 8c 9c Kd Qd 2s 2d"),
        ("king down to ten of hearts", "Kh Qh Jh Th"),
        ("3 to 5 and 9 to J of hearts", "3h 4h 5h 9h Th Jh"),
        ("all the aces, two 8s, hearts and clubs", "Ac Ad Ah As 8h 8c"),
        ("three hearts: 4 5 6, two clubs: 9 K", "4h 5h 6h 9c Kc"),
        ("a run of three 4 5 6 hearts", "4h 5h 6h"),
        ("a run of three four five hearts", "3h 4h 5h"),
        ("a pair of 7h 7d, set 9s 9h 9d", "7h 7d 9s 9h 9d"),
        ("spades A,2,3 hearts 7,8,9", "As 2s 3s 7h 8h 9h"),
        ("spades 5 9 A 3, a Qh", "5s 9s As 3s Qh"),
        ("kings♥♦", "Kh Kd"),
        ("7 h, 8 of clubs", "7h 8c"),
        ("5 of clubs and a king and queen of hearts", "5c Kh Qh"),
        ("5c and a 7, 8 and 9 of hearts", "5c 7h 8h 9h"),
        ("5 6 7 of clubs, A K of spades", "5c 6c 7c As Ks"),
    ],
)
def test_further_forms(text, meant):
    assert written(parse_cards(text)) == meant


REFUSED = [
    ("7♥ seven of hearts", "Duplicate card: 7h"),
    ("4h to 7h 5h", "Duplicate card: 5h"),
    ("Kc 4h-7h", "Ambiguous cards '4h-7h'"),
    ("4h – 7h Kc", "Ambiguous cards '4h – 7h'"),
    ("4h…7h", "Ambiguous cards '4h…7h'"),
    ("4-7♥ 2-5♠", "Ambiguous cards '4-7♥'"),
    ("Jh to Ah", "Ambiguous range 'Jh to Ah'"),
    ("4h to 7c", "Ambiguous range '4h to 7c'"),
    ("0h", "Ambiguous card '0h'"),
    ("♥1", "Ambiguous card '♥1'"),
    ("one of hearts", "Ambiguous card 'one'"),
    ("2c 7 8h", "Ambiguous card '7': it has no suit"),
    ("7 8h 9h", "Ambiguous card '7': it has no suit"),
    ("♠K Q ♥2", "Ambiguous card 'Q': it has no suit"),
    ("7h ♠ 8d", "Ambiguous card '♠': it has no rank"),
    ("7 ♠K ♥", "Ambiguous card '7'"),
    ("hearts 7 of clubs 8", "Ambiguous card 'hearts'"),
    ("AsKd78h", "Ambiguous cards 'AsKd78h'"),
    ("AKs", "Ambiguous cards 'AKs'"),
    ("kings", "Ambiguous card 'kings': it has no suit"),
    ("three 7s", "Ambiguous cards 'three 7s': the number may be a count"),
    ("3 4s, 5 6 7 of clubs", "Ambiguous cards '3 4s': the number may be a count"),
    ("9s (hearts, clubs, diamonds)", "Ambiguous cards '9s': a plural"),
    ("8s ♥♦♣", "Ambiguous cards '8s': a plural"),
    ("A K of spades, 5 6 7 of hearts", "Ambiguous cards 'A K of spades': is that an ace"),
    ("k q♥, a 5♠", "Ambiguous cards 'a 5♠': is that an ace"),
    ("567h 89Tc a Kd 2s", "Ambiguous cards 'a Kd': is that an ace"),
    ("5h and a 2-3-4 of clubs", "Ambiguous cards 'a 2-3-4 of clubs': is that an ace"),
    ("9h Dc 2s", "Ambiguous card 'Dc': D may be a queen"),
    ("9♥ H♣", "Ambiguous card 'H♣': H may be a rank"),
    ("S: A D 7 H: K 5 4 C: 9 8", "Ambiguous card 'D': D may be a queen"),
    ("SAD7 HK542 C986", "Ambiguous card 'SAD7': D may be a queen"),
    ("KD4♥ 987♣", "Ambiguous card 'KD4♥': D may be a queen"),
    ("my 10 cards: A K Q♠ 2 5♥", "Ambiguous card '10': it has no suit"),
    ("♠K954 ♥ ♦A23", "Ambiguous card '♥': it has no rank"),
    ("4h _ 5h", "Unknown card '_'"),
    ("Ah \uff17\uff58", "Unknown card '\uff17\uff58'"),
    ("🂡 As", "Duplicate card: As is given twice, as '🂡' and as 'As'."),
    ("7h 8h 7h", "Duplicate card: 7h is given twice."),
    ("7h " * 200, "That is more cards than there are in a deck."),
    ("5d and a Q and K of clubs", "Ambiguous cards 'a Q and K of clubs': is that an ace"),
    ("A 5 of hearts, A 9 of clubs", "Ambiguous cards 'A 5 of hearts': is that an ace"),
    ("a heart", "Ambiguous cards 'a heart': is that an ace"),
    ("7s: 7h 7d 7c", "Ambiguous cards '7s': a plural"),
    ("a run of 3 hearts", "Ambiguous cards '3 hearts': the count does not match"),
    ("7 and 8 of hearts and clubs", "Ambiguous cards '7 and 8 of hearts and clubs': it is not"),
    ("hearts 7, 8, 9, 2 of clubs", "Ambiguous cards 'hearts 7, 8, 9, 2 of clubs': it is not"),
    ("7h 8h 9, K of spades", "Ambiguous card '9': it has no suit"),
    ("♠ K 9 ♥ ♦ A 2", "Ambiguous card '♠': it has no rank"),
    ("7hs", "Ambiguous cards '7hs'"),
    ("14s", "Unknown card '14s'"),
    ("23h Kc", "Unknown card '23h'"),
    ("100h", "Unknown card '100h'"),
    ("1Oh", "Unknown card '1Oh'"),
    ("7h ??", "Unknown card '??'"),
    ("7\u0441", "Unknown card '7\u0441'"),
    ("knight of spades", "Unknown card 'knight'"),
    ("7 of cups", "Unknown card 'cups'"),
    ("7h 🃏", "Unknown card '🃏' (playing card black joker)"),
    ("🂠", "Unknown card '🂠' (playing card back)"),
    ("7h \x1b", r"Unknown card '\x1b'"),
    ("\udc80", r"Unknown card '\udc80'"),
    (["7h"], "Cards are read from text, not from the type 'list'"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED)
def test_refusals_name_the_card(text, message):
    with pytest.raises(CardError) as refusal:
        parse_cards(text)
    assert str(refusal.value).startswith(message)


def test_a_phrase_is_read_exactly_or_refused_for_a_doubt_that_it_has():
    read = 0
    for seed in range(2000):
        writer = Writer(seed)
        text = writer.hand()
        try:
            assert list(parse_cards(text)) == writer.cards, text
            read += 1
        except CardError as error:
            assert any(doubt in str(error) for doubt in writer.doubts), text
    assert read > 1900


@pytest.mark.parametrize("fault", FAULTS)
def test_a_phrase_with_two_readings_is_refused_with_its_cause(fault):
    for seed in range(100):
        writer = Writer(seed)
        text = writer.hand(fault)
        with pytest.raises(CardError, match="|".join(writer.doubts)):
            parse_cards(text)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(hands, st.sampled_from(SPELLINGS), st.sampled_from(SEPARATORS))
def test_any_hand_in_any_spelling(hand, spell, separator):
    assert parse_cards(separator.join(map(spell, hand))) == hand


@settings(derandomize=True, deadline=None)
@given(hands, st.sampled_from(SPELLINGS[:10]))
def test_short_spellings_need_no_separator(hand, spell):
    assert parse_cards("".join(spell(card).replace(" ", "") for card in hand)) == hand


@settings(max_examples=300, derandomize=True, deadline=None)
@given(hands.filter(len), st.sampled_from(["", " ", ", "]), st.booleans(), st.data())
def test_one_lost_rank_or_suit_is_never_read_as_another_hand(hand, separator, keep_suit, data):
    words = [str(card) for card in hand]
    slip = data.draw(st.integers(0, len(words) - 1))
    words[slip] = words[slip][keep_suit]
    with pytest.raises(CardError):
        parse_cards(separator.join(words))


@settings(max_examples=500, derandomize=True, deadline=None)
@given(
    st.text()
    | st.lists(st.sampled_from([*"A7 10hs♠-,\n", " of ", " to ", *SMALL_WORDS])).map("".join)
)
def test_any_text_gives_distinct_cards_or_one_short_line(text):
    try:
        cards = parse_cards(text)
    except CardError as error:
        assert str(error).isprintable() and len(str(error)) < 600
    else:
        assert len(set(cards)) == len(cards) and set(cards) <= set(DECK)
