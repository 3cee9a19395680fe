"""The coach's English, read as a player would, and checked against a plain count of the cards.

A reader gets the view, the two moves compared and the words. It never sees a fact's fields.
"""

import re
from functools import cache
from math import ceil

from ginrummy import Card, parse_cards
from ginrummy.rules.moves import Kind
from tests.coach.counts import Table

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
OFTEN = {
    "half the time": 1 / 2,
    "less than one time in 40": 1 / 80,
    "hardly ever": 0.005,
    "never": 0,
}


def number(text):
    if text == "none":
        return 0
    return WORDS.index(text) if text in WORDS else int(text.replace("−", "-"))


def share(text):
    """A percentage, or a phrase such as "about two times in five"."""
    text = text.removeprefix("about ")
    if text in OFTEN:
        return OFTEN[text]
    if found := re.fullmatch(r"(\w+) (?:times?|draw) in (\w+)|(\d+) of the (\d+) unseen.*", text):
        top, bottom = filter(None, found.groups())
        return number(top) / number(bottom)
    return float(text[:-1]) / 100


def rounds_to(said, chance):
    return abs(said - chance) <= (0.0251 if chance >= 0.2 else 0.0051)


def about_one_in(said, cards, unseen):
    return cards and abs(1 / said - len(unseen) / len(cards)) <= 0.5 + 1e-9


def card_set(text):
    return frozenset(parse_cards(" ".join(re.findall(CARD, text))))


class Outs:
    """Such as "two outs (6♣ 9♣)". It is equal to a set of cards that it counts and lists right."""

    def __init__(self, text):
        self.count, self.listed = number(text.split()[0]), card_set(text)
        self.cut_short, self.gin = "…" in text or "(" not in text, "for gin" in text

    def __eq__(self, cards):
        listed = self.listed <= cards if self.cut_short else self.listed == cards
        return listed and self.count == len(cards)

    __hash__ = None


ROW = rf"{CARD}(?: {CARD})*"
SLOTS = {
    "card": (CARD, lambda text: Card(*parse_cards(text))),
    "cards": (rf"{CARD}(?:(?: |, | and | or ){CARD})*", card_set),
    "melds": (
        rf"{ROW}(?:(?:, | and ){ROW})*|no meld",
        lambda text: [card_set(meld) for meld in re.findall(ROW, text)],
    ),
    "n": (rf"[+−]?\d+|{'|'.join(WORDS)}|none", number),
    "decimal": (r"\d+\.\d", float),
    "outs": (rf"\w+(?: outs?)?(?: for gin)?(?: \({ROW}(?: …)?\))?", Outs),
    "share": (
        r"[\d.]+%|never|hardly ever|(?:about|less than) [\w ]+?|\d+ of the \d+ unseen cards?",
        share,
    ),
    "word": (r"\w+", str),
}
CLAIMS = {}


def claims(*sentences):
    """Marks a reader's method as the check of these sentences. Slots are its arguments."""

    def mark(method):
        for sentence in sentences:
            slots = re.findall(r"<(\w+)>", sentence)
            pattern = re.sub(r"<(\w+)>", lambda slot: f"({SLOTS[slot[1]][0]})", sentence)
            CLAIMS[sentence] = re.compile(pattern, re.IGNORECASE), slots, method
        return method

    return mark


@cache
def claim_of(sentence):
    """Its pattern, its check and the values in its slots. Every sentence has just one."""
    found = [
        (
            name,
            method,
            [text and SLOTS[s][1](text) for s, text in zip(slots, m.groups(), strict=True)],
        )
        for name, (pattern, slots, method) in CLAIMS.items()
        if (m := pattern.fullmatch(sentence.removeprefix("Against that, ").removesuffix(".")))
    ]
    assert len(found) == 1, (sentence, found)
    return found[0]


def sentences_of(reason):
    return re.split(r"(?<=\.) ", reason)


class Reader(Table):
    """The methods of its subclasses each return whether one kind of sentence is true."""

    def __init__(self, judge, better, worse):
        super().__init__(judge.view)
        self.judge = judge  # for the engine's estimates, which cannot be counted
        self.better, self.worse, self.level = better, worse, judge.opponent
        self.kinds, self.line = set(), set()
        self.last = None  # what the sentence before was about, for one that leans on it

    def falsehoods(self, reasons):
        false = []
        for sentence in (each for reason in reasons for each in sentences_of(reason)):
            name, check, values = claim_of(sentence)
            self.kinds.add(name)
            if not check(self, *values):
                false.append(sentence)
        assert len(self.line) <= 1, f"after the take, more than one discard: {reasons}"
        return false

    def ten(self, discard):
        assert discard in (self.better.card, self.worse.card), "a third line of play"
        return super().ten(discard)

    def keeping(self, card):
        """The ten cards after the move that keeps this one."""
        [other] = {self.better.card, self.worse.card} - {card}
        return self.ten(other)

    def swapped(self, card, discard):
        self.line.add(discard)
        return super().swapped(card, discard)

    def card_of(self, kind):
        [card] = [move.card for move in (self.better, self.worse) if move.kind is kind]
        return card

    @property
    def knock(self):
        return self.card_of(Kind.KNOCK)

    @property
    def has_next_turn(self):
        return self.view.stock > 3

    @property
    def game(self):
        """The number of the first open game, and what each side needs in it."""
        target, seat = self.terms["target"], self.view.seat
        games = [game.points for game in self.view.sheet.games]
        at = next(n for n, points in enumerate(games) if max(points) < target)
        return at + 1, target - games[at][seat], target - games[at][1 - seat]

    def ends_match(self, points, *, theirs=False):
        seat = self.view.seat ^ theirs
        return self.view.sheet.after(seat, points).winner == seat

    def undoubled(self, points):
        return ceil(points / self.view.multiplier)
