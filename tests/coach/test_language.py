"""In a made-up language, the coach and the rules say nothing in English."""

import ast
import pickle
import re
from dataclasses import fields
from gettext import NullTranslations
from itertools import product
from pathlib import Path
from random import Random

import pytest

import ginrummy
from ginrummy import STANDARD, Card, house_rules, parse_cards, settle
from ginrummy.coach.analysis import read_position
from ginrummy.coach.facts import defence, endings, luck, score
from ginrummy.coach.facts.base import AsGood, Fact, Price, Unexplained
from ginrummy.coach.hints import advise
from ginrummy.coach.review import Review
from ginrummy.coach.summary import sum_up
from ginrummy.coach.wording import say
from ginrummy.language import speaking
from ginrummy.players.levels import LEVELS
from ginrummy.rules.calculator import calculate
from ginrummy.rules.cards import DECK, Cards
from ginrummy.rules.habits import Habits
from ginrummy.rules.moves import BIG_GIN, DEAL, PASS, STOCK, TAKE, Kind, Move
from ginrummy.rules.variants import PRESETS, TERM_VALUES
from tests.coach.positions import LOOSE, THREE_MELDS, after, cards, finished_hand, turns
from tests.coach.test_analysis import IMPOSSIBLE, TEN
from tests.rules.test_card_parser import REFUSED

SOURCE = Path(ginrummy.__file__).parent
MARKS = {"_": 0, "N_": 0, "ngettext": 0, "pgettext": 1}  # and which argument is the message


def marked(*patterns):
    """The messages that a translator would be given from these files."""
    files = [path for pattern in patterns for path in SOURCE.glob(pattern)]
    nodes = [node for path in files for node in ast.walk(ast.parse(path.read_bytes()))]
    calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in MARKS]
    messages = [call.args[MARKS[call.func.id]] for call in calls]
    return {message.value for message in messages if isinstance(message, ast.Constant)}


class MadeUp(NullTranslations):
    """Each letter of a marked message becomes "ж". Any other text stays in English."""

    known = marked("language.py", "coach/**/*.py", "rules/*.py")

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        return self.ngettext(message, message, 1)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        """Both forms at once, so that a wrong placeholder in either is found."""
        self.asked.add(one)
        both = " ".join(dict.fromkeys([one, many]))
        if one not in self.known:
            return both
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", both)


@pytest.fixture
def language():
    with speaking(catalogue := MadeUp()):
        yield catalogue


def english(text, *kept):
    """The Latin letters that are in no card, and in none of the patterns `kept`."""
    return re.findall("[A-Za-z]+", re.sub("|".join([*kept, "[AJQK][♣♦♥♠]"]), "", text))


def is_whole(text):
    return re.fullmatch(r"[A-Z0-9'][^{}]*[^.]\.", text) is not None


@pytest.mark.parametrize("seed", range(8))
def test_reviews_of_seeded_play(seed, language):
    finished, level = finished_hand(seed), list(LEVELS)[seed % len(LEVELS)]
    review = Review(finished, 0, level)
    options = [option for decision in review.decisions for option in decision.advice().options]
    if finished.winner is None:
        options += advise(finished.view(0), level).options
    facts = [fact for option in options for fact in option.reasons]
    facts += [fact for step in range(len(review.positions)) for fact in review.luck_reasons(step)]
    assert not language.asked, "a fact holds no words until it is said"
    assert pickle.loads(pickle.dumps(facts)) == facts
    assert options and [text for text in map(say, facts) if english(text)] == []


SOME_CARDS = [DECK[9:10], DECK[22:24], DECK[39:48]]
SAMPLES = {
    bool: [True, False],
    int: [0, 1, 2, 5, 31],
    float: [0.0, 0.005, 0.03, 0.4, 0.9],
    Card: DECK,
    Cards: SOME_CARDS,
    tuple[Cards, ...]: [(), (DECK[:3],), (DECK[:3], DECK[10:13])],
    Card | None: [None, DECK[0]],
    int | None: [None, 2],
    str: ["beginner", "intermediate"],
    str | None: [None, *list(LEVELS)[:-1]],
    score.Chances | None: [None, score.Chances(TAKE, STOCK, 0.99, 0.95)],
    defence.Harm: defence.Harm.__args__,
    score.Moral | None: [None, *score.Moral.__args__],
}
MAY_BE_EMPTY = {"anyway", "discard_outs", "loose", "lost", "meld", "passed", "rival_outs", "thrown"}


def any_facts():
    """Every kind, with fields at random: they need not be true, only reach every sentence."""
    rng = Random(0)
    for kind in Fact.__subclasses__():
        if kind not in (AsGood, Price, Unexplained, score.Chances):
            samples = [[*SAMPLES[f.type], *[()] * (f.name in MAY_BE_EMPTY)] for f in fields(kind)]
            for _ in range(200):
                fact = kind(*map(rng.choice, samples))
                yield from (fact, Price(fact))
    sheds = [Move(kind, DECK[0]) for kind in (Kind.DISCARD, Kind.KNOCK)]
    yield from map(AsGood, [TAKE, PASS, STOCK, *sheds])
    for pair in [(TAKE, PASS), (TAKE, STOCK), *product(sheds, sheds)]:
        for moves in (pair, pair[::-1]):
            yield from (Unexplained(*moves), score.Chances(*moves, 0.8, 0.7))
    yield from (endings.Waiting(DECK[0], ()), defence.Layoffs(DECK[0], ()))
    yield luck.Drew(True, DECK[0], meld=(), before=0, after=0, new_outs=0)


def summaries():
    return [sum_up(*numbers) for numbers in product((-9, 0, 9), (-30, 0, 30), (0, 20), (0, 1))]


def test_every_sentence_of_every_kind_of_fact_and_summary(language):
    facts = list(any_facts())
    assert set(map(type, facts)) == set(Fact.__subclasses__())
    assert [text for text in [*map(say, facts), *summaries()] if english(text)] == []
    assert marked("coach/facts/*.py", "coach/summary.py") - language.asked == set()


def refusal(action, *args, **more):
    with pytest.raises(ValueError) as raised:
        action(*args, **more)
    return str(raised.value)


def refused_moves():
    ends = [after(f"{THREE_MELDS} Kc", "4h", "take", "knock Kc", rules=house_rules(target=1))]
    for position in [*ends, *(p for seed in range(8) for p in (*turns(seed), finished_hand(seed)))]:
        named = [*position.hand.hands[position.hand.turn], *position.hand.stock[:1]]
        sheds = [Move(kind, card) for kind in (Kind.DISCARD, Kind.KNOCK) for card in named]
        for move in (TAKE, PASS, STOCK, DEAL, BIG_GIN, Move(Kind.TAKE, melds=()), *sheds):
            if move not in position.legal_moves:
                yield refusal(position.play, move)
    for rules in PRESETS.values():
        drawn = after(f"{THREE_MELDS} Kc", "Qh", "take", rules=rules)
        yield from (refusal(drawn.play, move) for move in (BIG_GIN, Move.parse("knock Ah")))
    for melds in ["Ah 2h 7c"], [""], ["2c 3c 4c"], ["Ah 2h 3h"] * 2:
        yield refusal(drawn.play, Move.parse("knock Kc")._replace(melds=tuple(map(cards, melds))))
    for knocker, defender in (THREE_MELDS, LOOSE), (TEN, "2c"):
        yield refusal(settle, STANDARD, DECK[0], [], cards(knocker), cards(defender))


def refusals():
    return [
        *refused_moves(),
        *(refusal(Move.parse, text) for text in ("fold", "discard 1x")),
        *(refusal(parse_cards, text) for text in ["joker", *(text for text, _ in REFUSED)]),
        *(refusal(calculate, hand) for hand in ((), DECK)),
        *(refusal(house_rules, **{term: -1}) for term in [*TERM_VALUES, "jokers"]),
        refusal(house_rules, "modern", gin_bonus=50),
        *(refusal(read_position, {"hand": TEN, "pile": "4h"} | case) for case, _ in IMPOSSIBLE),
    ]


# What was typed, and what must be typed, is the same in every language.
TYPED = [
    r"'[^']*'( \(playing card [a-z ]+\))?",
    r'"\w+"',
    r"\b(10|[2-9ATJQK])[cdhs]\b",
    r"\b(true|false|null|[DH]|take|pass|stock|discard CARD|knock CARD|biggin|deal)\b",
    rf"\b({'|'.join([*PRESETS, *TERM_VALUES, *Habits._fields])})\b(?=,| ж+ \w+\.$|\.$)",
    "(?<=: )one",  # of hearts
]


def test_every_refusal(language):
    assert {text for text in refusals() if english(text, *TYPED)} == set()
    positions = [f"coach/{name}.py" for name in ("analysis", "replaying", "unordered")]
    assert marked("rules/*.py", *positions) - language.asked == set()


def test_in_english_each_has_its_capital_and_its_full_stop():
    said = [*map(say, any_facts()), *summaries(), *refusals()]
    assert {text for text in said if not is_whole(text)} == set()
