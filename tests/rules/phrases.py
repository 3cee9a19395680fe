"""Known cards, put into the phrases that people type."""

import random
import re
from itertools import pairwise

from ginrummy import Card

NAMES = "- ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SIGNS = "- A 2 3 4 5 6 7 8 9 10 J Q K".split()  # noqa: SIM905
SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"]
CASES = [str, str, str, str.lower, str.upper, str.title, lambda text: text[0].upper() + text[1:]]
ARTICLE = "is that an ace, or the word 'a'"
AN_A = re.compile(r"\b[aA] (\d|[ATJQK]|(\w+ ){3,}of)")
FAULTS = ["no_suits", "miscounted", "number_or_count", "plural_or_spade", "dash", "ace_or_article"]


class Writer:
    """Writes one hand, each group in a form of its own, and notes what might be read two ways."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.pick = self.rng.choice
        self.cards = []
        self.doubts = set()
        self.has_an_a = False

    def hand(self, fault=None):
        """A text for `cards`. A fault is a method that writes one group with two readings."""
        forms = [
            self.single,
            self.single,
            self.run,
            self.range,
            self.suited,
            self.set,
            self.counted,
        ]
        chosen = self.rng.choices(forms, k=self.rng.randint(1, 4))
        if fault:
            chosen.insert(self.rng.randrange(2), getattr(self, fault))
        groups = [form() for form in chosen if len(self.cards) < 8]  # so that any form has room
        if any("," in group for group in groups):
            between = self.pick(["; ", "\n", ". ", " | ", ", ", ", ", " and "])
        else:
            between = self.pick([", ", ", ", ",", "; ", "\n", " and ", " & ", " + ", ", and "])
        gaps = [between] * (len(groups) - 1)
        if gaps and between == ", ":
            gaps[-1] = self.pick([", ", " and ", ", and ", " plus "])
        for (one, other), gap in zip(pairwise(groups), gaps, strict=True):
            if gap.strip(" ") not in (";", "\n", ".", "|") and (one.is_open or other.is_open):
                self.doubts |= {"where one suit ends"} if one.leads != other.leads else set()
        text = "".join(gap + group for gap, group in zip(["", *gaps], groups, strict=True))
        text = self.pick(["", "", "", "I have ", "My hand: "]) + text + self.pick(["", "", "."])
        case = self.pick(CASES)
        # Capitals tell an ace from the article, unless all the letters are in one case.
        if self.has_an_a and (case is not str or re.search(r"\b(\d+|[AJQK]) (\d+|[AJQK])", text)):
            self.doubts.add(ARTICLE)
        return case(text)

    def take(self, choose):
        """Cards that are not yet in the hand."""
        while set(cards := [Card.of(*pair) for pair in choose()]) & set(self.cards):
            pass
        self.cards += cards
        return cards

    def of_a_suit(self, ranks):
        return self.take(lambda: [(r, suit) for suit in [self.rng.randrange(4)] for r in ranks()])

    def in_a_row(self, size, lowest=1):
        return self.of_a_suit(lambda: range(low := self.rng.randint(lowest, 14 - size), low + size))

    def of_a_rank(self, size):
        suits = self.rng.sample(range(4), size)
        return self.take(lambda: [(rank, s) for rank in [self.rng.randint(1, 13)] for s in suits])

    def listed(self, items, tight=()):
        *others, last = items
        ends = [(", ", " and "), (", ", ", and "), (", ", " & "), (" and ", " and ")]
        between, final = self.pick([*ends, *((gap, gap) for gap in (" ", " ", ", ", *tight))])
        return between.join(others) + final + last

    def ranks(self, cards):
        spelling = self.pick([NAMES, SIGNS, SIGNS])
        return [spelling[card.rank] for card in cards]

    def with_suit(self, ranks, suit, is_list=True):
        name = SUIT_NAMES[suit]
        after = [f" of {name}"] * 4 + [f" {name}", f" of {name[:-1]}", f" in {name}", f" ({name})"]
        before = [f"{name}: ", f"{name} "]
        if not any(word in ranks for word in NAMES[1:]):
            after.append(" " + "♣♦♥♠"[suit])
            before.append("♣♦♥♠"[suit] + " ")
        if is_list and ("," in ranks or "and" in ranks or "&" in ranks):
            after, before = after[:8], before[:2]
        if self.rng.random() < 0.2:
            return Phrase(self.pick(before) + ranks, leads=True, is_open=True)
        return Phrase(ranks + self.pick(after), is_open=is_list)

    def article(self, rank):
        return self.pick(["an " if rank in (1, 8) else "a ", "the "])

    def single(self):
        (card,) = self.of_a_suit(lambda: [self.rng.randint(1, 13)])
        (rank,) = self.ranks([card])
        if self.rng.random() < 0.4:
            sign = SIGNS[card.rank]
            return Phrase(self.pick([str(card), card.label, card.label[-1] + sign]))
        if self.rng.random() < 0.5:
            return self.with_suit(rank, card.suit, is_list=False)
        text = self.pick([f"{rank} of {SUIT_NAMES[card.suit]}"] * 3 + [card.label, str(card)])
        return Phrase(self.noted(self.article(card.rank) + text))

    def noted(self, text):
        """Before a rank in words, "a" is sure to be read. Before a list of signs it may not be."""
        self.has_an_a |= AN_A.search(text) is not None
        if re.match(r"a (\d+|[JQK])(?! of)[ ,/-]", text):
            self.doubts.add(ARTICLE)
        return text

    def run(self):
        cards = self.in_a_row(self.rng.randint(3, 5))
        suit, signs = cards[0].suit, [SIGNS[card.rank] for card in cards]
        if self.rng.random() < 0.25:
            ranks = self.pick(["", "-", " "]).join(signs)
            return Phrase(self.noted(ranks + self.pick(["cdhs", "♣♦♥♠"])[suit]), is_open=True)
        ranks = self.listed(self.ranks(cards), tight=["-", "/"])
        if self.rng.random() < 0.3:
            is_like_an_ace = ranks.startswith("2 3")
            lead = self.pick(
                ["the " if is_like_an_ace else self.article(cards[0].rank), "a run of "]
            )
            return Phrase(self.noted(f"{lead}{ranks} of {SUIT_NAMES[suit]}"), is_open=True)
        return self.with_suit(self.noted(ranks), suit)

    def range(self):
        cards = self.in_a_row(self.rng.randint(3, 5))
        ends, to = (cards[0], cards[-1]), self.pick([" to ", " through ", " thru "])
        if self.rng.random() < 0.3:
            return Phrase(to.join(self.pick([map(str, ends), [card.label for card in ends]])))
        if self.rng.random() < 0.2:
            low, high = self.ranks(ends)
            return Phrase(f"a run of {low}-{high} of {SUIT_NAMES[cards[0].suit]}")
        return self.with_suit(to.join(self.ranks(ends)), cards[0].suit)

    def suited(self):
        cards = self.of_a_suit(lambda: self.rng.sample(range(1, 14), self.rng.randint(2, 4)))
        ranks, name = self.ranks(cards), SUIT_NAMES[cards[0].suit]
        if self.rng.random() < 0.2:
            each = [self.article(c.rank) + rank for c, rank in zip(cards, ranks, strict=True)]
            text = f"{', '.join(each[:-1])} and {each[-1]} of {name}"
            return Phrase(self.noted(text), is_open=True)
        if self.rng.random() < 0.15:
            return Phrase(cards[0].label[-1] + "".join(SIGNS[card.rank] for card in cards))
        if len(ranks) == 2 and ranks[0] == "A":
            ranks[0] = "ace"  # in lower case, "a k of spades" is the very phrase for one king
        return self.with_suit(self.noted(self.listed(ranks)), cards[0].suit)

    def suits(self, cards):
        return self.listed([SUIT_NAMES[card.suit] for card in cards])

    def set(self):
        cards = self.of_a_rank(self.rng.randint(2, 4))
        if self.rng.random() < 0.3:
            return Phrase(SIGNS[cards[0].rank] + "".join(card.label[-1] for card in cards))
        rank = self.pick([*self.ranks(cards), self.plural(cards[0])])
        return Phrase(f"{rank} of {self.suits(cards)}", is_open=True)

    def plural(self, card):
        name = NAMES[card.rank]
        return self.pick([name + ("es" if name == "six" else "s"), SIGNS[card.rank] + "'s"])

    def count(self, size):
        words = {2: ["a pair of", "pair of"], 3: ["a set of", "three of a kind:"], 4: ["all four"]}
        return self.pick([NAMES[size], str(size), *words[size]])

    def counted(self):
        cards = self.of_a_rank(size := self.rng.randint(2, 4))
        head = f"{self.count(size)} {self.plural(cards[0])}"
        if size == 4 and self.rng.random() < 0.5:
            self.cards[-4:] = sorted(cards)
            return Phrase(head, is_open=True)
        suits, each = self.suits(cards), " ".join(map(str, cards))
        tail = self.pick([f" of {suits}", f" ({suits})", f": {suits}", f" ({each})"])
        return Phrase(head + tail, is_open=True)

    def no_suits(self):
        cards = self.of_a_rank(size := self.rng.randint(2, 3))
        self.doubts |= {"has no suit", "count does not match"}
        return Phrase(f"{self.count(size)} {self.plural(cards[0])}")

    def miscounted(self):
        cards = self.of_a_rank(size := self.rng.randint(2, 3))
        self.doubts.add("count does not match")
        return Phrase(f"{self.count(5 - size)} {self.plural(cards[0])} ({self.suits(cards)})")

    def number_or_count(self):
        cards = self.of_a_rank(size := self.rng.randint(2, 4))
        self.doubts |= {"may be a count", "count does not match"}
        return Phrase(f"{self.pick([size, NAMES[size]])} {SIGNS[cards[0].rank]}s")

    def plural_or_spade(self):
        cards = self.of_a_rank(self.rng.randint(2, 3))
        self.doubts.add("a plural or a spade")
        return Phrase(f"{SIGNS[cards[0].rank]}s of {self.suits(cards)}")

    def dash(self):
        cards = self.in_a_row(self.rng.randint(3, 5))
        self.doubts.add("two cards or a range")
        return self.with_suit("-".join(self.ranks([cards[0], cards[-1]])), cards[0].suit)

    def ace_or_article(self):
        cards = self.of_a_suit(lambda: self.rng.sample(range(2, 14), 2))
        self.doubts.add(ARTICLE)
        one, other = (SIGNS[card.rank] for card in cards)
        return Phrase(f"a {one} {self.pick(['and', '&'])} {other} of {SUIT_NAMES[cards[0].suit]}")


class Phrase(str):
    """A group as written. Its suit may lead, and an open one has a list that could run on."""

    def __new__(cls, text, leads=False, is_open=False):
        phrase = super().__new__(cls, text)
        phrase.leads, phrase.is_open = leads, is_open
        return phrase
