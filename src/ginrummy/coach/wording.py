"""Facts as sentences, addressed to someone who plays against the computer."""

import math
from typing import assert_never

from ginrummy.coach import facts
from ginrummy.rules.cards import Card, Cards
from ginrummy.rules.melds import by_rank

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_LISTED = 12  # cards
_COSTLY = 7  # points
# The frequencies that a chance is rounded to.
FREQUENCIES = {
    **{1 / n: f"about one time in {_NUMBERS[n]}" for n in (3, 4, 5, 7, 10)},
    **{1 / n: f"about one time in {n}" for n in (15, 25)},
    1 / 75: "less than one time in 40",
    2 / 5: "about two times in five",
    1 / 2: "about half the time",
    2 / 3: "about two times in three",
    4 / 5: "about four times in five",
    9 / 10: "about nine times in ten",
}


def frequency(chance: float) -> float:
    """The nearest of `FREQUENCIES`, by the ratio of their odds."""
    chance = min(max(chance, 0.001), 0.999)
    return min(FREQUENCIES, key=lambda f: abs(math.log(f * (1 - chance) / (chance * (1 - f)))))


def _counted(number: int, noun: str, *, spelled: bool = True) -> str:
    word = _NUMBERS[number] if spelled and number < len(_NUMBERS) else str(number)
    return f"{word} {noun}{'' if number == 1 else 's'}"


def _row(cards: Cards) -> str:
    return " ".join(card.label for card in cards)


def _listed(cards: Cards, word: str) -> str:
    *others, last = (card.label for card in cards)
    return f"{', '.join(others)} {word} {last}" if others else last


def _outs(cards: Cards, purpose: str = "") -> str:
    return _counted(len(cards), "out") + purpose + f": {_row(cards)}" * (len(cards) <= _MOST_LISTED)


def _keeps(discard: Card | None) -> str:
    return "You have" if discard is None else f"Throwing {discard.label} keeps"


def _gone(cards: Cards) -> str:
    if len(cards) > 1 and len({card.rank for card in cards}) == 1:
        rank = cards[0].label[:-1]
        name = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}.get(rank, rank)
        return f"{_counted(len(cards), name)} are gone"
    return f"{_listed(cards, 'and')} {'is' if len(cards) == 1 else 'are'} gone"


def say(fact: facts.Fact) -> str:
    text = _words(fact)
    return f"{text[0].upper()}{text[1:]}."


def _words(fact: facts.Fact) -> str:
    match fact:
        case facts.Forced():
            return "You both passed the upcard, so the stock is your only choice"
        case facts.GinFromPile(card, discard):
            return f"Taking {card.label} and knocking with {discard.label} is gin"
        case facts.Joins(card, meld):
            return f"{card.label} gives you the meld {_row(meld)}"
        case facts.NoFit(card, useless):
            how = "and would not lower your deadwood" if useless else "with your cards"
            return f"{card.label} makes no meld {how}"
        case facts.Swap(card, discard, before, after, can_knock):
            change = f"{'cuts' if after < before else 'raises'} your deadwood from {before} to"
            if after == before:
                change = "keeps your deadwood at"
            knock = ", low enough to knock" * can_knock
            return f"Swapping {discard.label} for {card.label} {change} {after}{knock}"
        case facts.SlightGain(card, before, after):
            if after >= before:
                return f"Taking {card.label} would not lower your deadwood"
            return f"Taking {card.label} would only cut your deadwood from {before} to {after}"
        case facts.NewOuts(card, _, outs, gin):
            return f"{card.label} adds {_outs(outs, ' for gin' * gin)}"
        case facts.BetterDraws(card, better, unseen, few):
            many = f"{'only ' * few}{better}" if better else "none"
            return f"{many} of the {unseen} unseen cards would cut more deadwood than {card.label}"

        case facts.Outs(discard, outs):
            return f"{_keeps(discard)} {_outs(outs)}"
        case facts.GinOuts(discard, outs):
            return f"{_keeps(discard)} {_outs(outs, ' for gin')}"
        case facts.KnockOuts(discard, count, unseen):
            first = "" if discard is None else f"After throwing {discard.label}, "
            return f"{first}{count} of the {unseen} unseen cards would let you knock"
        case facts.Improving(discard, count, unseen):
            cuts = f"{count} of the {unseen} unseen cards would cut your deadwood"
            return f"After throwing {discard.label}, {cuts}"
        case facts.Lone(card):
            cost = f"costs {card.points} points and " * (card.points >= _COSTLY)
            return f"{card.label} {cost}has no partner among your loose cards"
        case facts.Spare(card, rest):
            return f"You can spare {card.label}: {_row(rest)} is still a meld"
        case facts.Fading(card, partner, gone, live):
            pair = _row(by_rank((card, partner)))
            hope = f"only {_row(live)} can complete {pair}" if live else f"{pair} is a dead end"
            return f"{_gone(gone)}, so {hope}"
        case facts.Least(discard, deadwood):
            return f"Throwing {discard.label} leaves {deadwood} deadwood, the least you can"
        case facts.Leaves(discard, deadwood, rival, other):
            return (
                f"Throwing {discard.label} leaves {deadwood} deadwood; {rival.label} leaves {other}"
            )
        case facts.Breaks(_, rival, meld, more):
            return f"Throwing {rival.label} out of {_row(meld)} would leave {more} more deadwood"
        case facts.LostOuts(_, rival, outs, gin):
            return f"Throwing {rival.label} instead gives up {_outs(outs, ' for gin' * gin)}"
        case facts.Prospects(discard, melds, rival, other):
            fewer = f"only {_NUMBERS[melds]}" if melds else "none"
            return (
                f"{rival.label} can still join {_counted(other, 'meld')}, {discard.label} {fewer}"
            )

        case facts.Risky(card, pickups):
            return f"The computer took {_listed(pickups, 'and')}, so {card.label} is risky"
        case facts.Safe(card):
            return f"{card.label} is safe: the computer cannot hold the cards to meld it"
        case facts.Shunned(card, thrown):
            return f"The computer threw {_listed(thrown, 'and')}, so {card.label} is fairly safe"
        case facts.Ways(discard, pairs, rival, other):
            ways = f"{rival.label} in {_counted(other, 'way')}"
            return f"The computer could meld {ways}, {discard.label} in only {_NUMBERS[pairs]}"

        case facts.Gin(_, bonus):
            return f"Gin scores a bonus of {bonus}, and cannot be undercut or laid off on"
        case facts.Knock(discard, deadwood, limit):
            return f"Without {discard.label} you have {deadwood} deadwood, and the limit is {limit}"
        case facts.Undercut(_, deadwood, chance):
            return f"Knocking now with {deadwood} is undercut {FREQUENCIES[frequency(chance)]}"
        case facts.FarFromGin(outs):
            return f"Playing on leaves {'at most ' * (outs > 0)}{_counted(outs, 'out')} for gin"
        case facts.Turns(turns, early):
            had = f"{'only ' * (early and turns > 0)}{_counted(turns, 'turn')}"
            return f"The computer has had {had} to lower its deadwood"
        case facts.Ambush(_, deadwood):
            which = "short of gin" if deadwood == 1 else f"with {deadwood} or more"
            return f"Holding {deadwood} deadwood, you undercut any knock {which}"
        case facts.LastTurn(can_knock):
            if can_knock:
                return "This is the last turn: without a knock, nobody scores"
            return "This is the last turn and you cannot knock: any discard ends the hand unscored"
        case facts.Needs(points, yours):
            who = "You need" if yours else "The computer needs"
            return f"{who} only {_counted(points, 'point', spelled=False)} to win the match"
        case facts.NextHand(yours, theirs):
            need = _counted(yours, "more point", spelled=False)
            return f"You need {need} to win the match, and the computer {theirs}"
        case _:
            assert_never(fact)
