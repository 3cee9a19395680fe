"""What a player takes each sentence about the opponent to claim."""

from ginrummy.rules.showdown import knock_options
from tests.coach.claims.reader import Reader, claims, rounds_to
from tests.coach.counts import goes_with, is_meld

HARMS = {"melds": "melds", "lets": "allows_knock", "gives": "gives_gin"}


class Defence(Reader):
    def harms(self, card, verb, said):
        """What cannot meld cannot give gin either."""
        if verb != "lets" and not self.their_pairs(card):
            return said == 0
        return rounds_to(said, getattr(self.judge.beliefs[card], HARMS[verb]))

    @claims(
        "<card> is the riskier throw: it <word> (?:for your opponent|your opponent knock|"
        "your opponent gin) <share> of the time, and <card> <share>"
    )
    def feeds(self, card, verb, chance, other, less):
        both = self.harms(card, verb, chance) and self.harms(other, verb, less)
        return self.ten(card) and self.ten(other) and both and chance > less

    @claims("<card> melds for your opponent <share> of the time, and <card> <share>")
    def feeds_a_meld(self, card, *others):
        return self.feeds(card, "melds", *others)

    @claims("But <card> would seldom let them knock yet")
    def seldom(self, card):
        return card == self.better.card and self.judge.beliefs[card].allows_knock < 0.15

    @claims("Playing on offers <card>, which melds for your opponent <share> of the time")
    def gives(self, card, chance):
        return self.ten(card) and self.harms(card, "melds", chance)

    @claims("Your opponent cannot meld <card>: each meld with it needs a card that you have seen")
    def safe(self, card):
        return self.ten(card) and not self.their_pairs(card)

    @claims(
        "Your opponent could hold (?:any of )?<n> pairs? of cards that melds? with <card>, "
        "and only <n> for <card>"
    )
    def ways(self, many, card, few, other):
        return many == len(self.their_pairs(card)) > len(self.their_pairs(other)) == few > 0

    @claims("Throwing <card> may also tempt your opponent to throw <cards>")
    def bait(self, card, outs):
        heeded = self.level not in ("beginner", "intermediate")
        return (
            heeded and outs <= self.outs(self.ten(card)) and all(goes_with(card, o) for o in outs)
        )

    def layoffs(self, card):
        [laid, *_] = knock_options(self.ten(card), self.view.knock_limit, [card, *self.view.pile])
        return {c for c in self.possible if any(is_meld([*meld, c]) for meld in laid.melds)}

    @claims(
        "If you knock, your opponent could lay off <cards> on your melds",
        "Your opponent can lay off nothing on your melds",
    )
    def lays_off(self, cards=frozenset()):
        return cards == self.layoffs(self.knock)

    @claims(
        "Parting with <card> opens your melds to a layoff of <cards>; parting with <card> does not"
    )
    def opens(self, card, cards, other):
        return cards == self.layoffs(card) - self.layoffs(other)


class Reads(Reader):
    @property
    def thrown(self):
        return [action.card for action in self.theirs if action.kind == "discard"]

    @property
    def passed(self):
        history = self.view.history
        offers = [self.view.upcard, *(action.card for action in history)]
        return {
            self.view.upcard if action.kind == "pass" else offered
            for offered, action in zip(offers, history, strict=False)
            if action.seat != self.view.seat and action.kind in ("pass", "stock")
        }

    @claims("Your opponent took <cards>, which <card> goes with")
    def took(self, pickups, card):
        return all(any(p in pair for pair in self.their_pairs(card)) for p in pickups) and (
            pickups <= set(self.view.pickups)
        )

    @claims("Your opponent (?:passed <cards>)?(?:, and )?(?:threw <cards>)?")
    def let_go(self, passed, thrown):
        passed, thrown = passed or set(), thrown or set()
        self.last = passed | thrown
        return passed <= self.passed and thrown <= set(self.thrown) - set(self.view.pickups)

    @claims("So they are less likely to <word> <card>")
    def so_less_likely(self, verb, card):
        placed = card in {"hold": self.unseen, "want": self.hand}[verb]
        return placed and all(goes_with(card, other) for other in self.last - {card})

    @claims("So they are unlikely to want <card> back")
    def not_back(self, card):
        return card in self.thrown and self.so_less_likely("want", card)

    @claims("Your opponent has not thrown or passed any card that goes with <card>")
    def nothing_near(self, card):
        return self.thrown and not any(goes_with(card, c) for c in [*self.thrown, *self.passed])

    @claims("Your opponent has thrown nothing above <card>, and so may be holding high cards")
    def nothing_high(self, card):
        return card in self.thrown and max(c.rank for c in self.thrown) == card.rank < 10

    @claims("Your opponent has just thrown <cards>, a sign of little deadwood")
    def throwing_low(self, cards):
        return cards == set(self.thrown[-len(cards) :]) and all(c.points <= 5 for c in cards)

    @claims("Your opponent has just thrown <cards>, a sign of high cards still to shed")
    def throwing_high(self, cards):
        return cards == set(self.thrown[-len(cards) :]) and all(c.points >= 9 for c in cards)

    @claims("Your opponent has taken <cards> from the pile, a sign of melds made")
    def collecting(self, cards):
        return cards == set(self.view.pickups)

    @claims("Your opponent has had <n> turns to get their deadwood down")
    def turns(self, count):
        return count == len(self.thrown)
