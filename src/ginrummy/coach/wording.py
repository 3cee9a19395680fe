"""What goes in the placeholders of the coach's sentences: cards, numbers and chances."""

import math
from typing import Protocol

from ginrummy.language import N_, _, decimal, ngettext, pgettext
from ginrummy.rules.cards import Cards

MOST_LISTED = 8  # outs
_LOPSIDED = 0.08
# The frequencies that a chance is rounded to.
FREQUENCIES = {
    # Translators: this and the like stand for {often}, as an adverb: "is undercut {often}".
    1 / 75: N_("less than one time in 40"),
    1 / 25: N_("about one time in 25"),
    1 / 15: N_("about one time in 15"),
    1 / 10: N_("about one time in ten"),
    1 / 7: N_("about one time in seven"),
    1 / 5: N_("about one time in five"),
    1 / 4: N_("about one time in four"),
    1 / 3: N_("about one time in three"),
    2 / 5: N_("about two times in five"),
    1 / 2: N_("about half the time"),
    2 / 3: N_("about two times in three"),
    4 / 5: N_("about four times in five"),
    9 / 10: N_("about nine times in ten"),
}


class Sayable(Protocol):
    def words(self) -> str: ...


def say(fact: Sayable) -> str:
    return fact.words()


def frequency(chance: float) -> float:
    """The nearest of `FREQUENCIES`, by the ratio of their odds."""
    chance = min(max(chance, 0.001), 0.999)
    return min(FREQUENCIES, key=lambda f: abs(math.log(f * (1 - chance) / (chance * (1 - f)))))


def how_often(chance: float) -> str:
    return _(FREQUENCIES[frequency(chance)])


def odds_of_drawing(outs: int, unseen: int) -> str:
    rarity = round(unseen / outs)
    if rarity > 2:
        # Translators: this stands for {odds}, which is an aside and may be put in brackets.
        return _("about one draw in {number}", number=spelled(rarity))
    # Translators: this stands for {odds}, which is an aside and may be put in brackets.
    return ngettext(
        "{outs} of the {count} unseen card", "{outs} of the {count} unseen cards", unseen, outs=outs
    )


def percent(chance: float) -> str:
    """In fives from 20%, since an estimate is no finer."""
    step = 5 if chance >= 0.2 else 1
    return _("{number}%", number=step * round(100 * chance / step))


def percentages(*chances: float) -> list[str]:
    """Finer near a certainty, where a little matters more; but never 0% or 100%."""
    digits = int(all(min(chance, 1 - chance) < _LOPSIDED for chance in chances))
    least = 10.0**-digits
    numbers = (min(max(100 * chance, least), 100 - least) for chance in chances)
    return [_("{number}%", number=decimal(number, digits)) for number in numbers]


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"


def spelled(count: int) -> str:
    words = (
        # Translators: "no" to "ten" stand for {number}, as in "no outs" and "one draw in ten". If a
        # number's word would change with its noun or its place, write all eleven in digits.
        pgettext("count, in digits if it inflects", "no"),
        pgettext("count, in digits if it inflects", "one"),
        pgettext("count, in digits if it inflects", "two"),
        pgettext("count, in digits if it inflects", "three"),
        pgettext("count, in digits if it inflects", "four"),
        pgettext("count, in digits if it inflects", "five"),
        pgettext("count, in digits if it inflects", "six"),
        pgettext("count, in digits if it inflects", "seven"),
        pgettext("count, in digits if it inflects", "eight"),
        pgettext("count, in digits if it inflects", "nine"),
        pgettext("count, in digits if it inflects", "ten"),
    )
    return words[count] if count < len(words) else str(count)


def labels(cards: Cards) -> list[str]:
    return [card.label for card in cards]


def row(cards: Cards) -> str:
    return " ".join(labels(cards))


def out_values(outs: Cards) -> dict[str, str]:
    """For "{number} outs ({outs})". With ten cards melded, nearly every card is an out for gin."""
    listed = row(outs) if len(outs) <= MOST_LISTED else f"{row(outs[:3])} …"
    return {"number": spelled(len(outs)), "outs": listed}
