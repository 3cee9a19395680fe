"""What a person could have noticed of the opponent's play. Each leads up to an estimate."""

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import labels, spelled
from ginrummy.language import N_, _, all_of, ngettext
from ginrummy.rules.cards import Card, Cards


class Took(Fact):
    """The opponent holds these pickups, and may hold the rest of a meld with them and `card`."""

    topic = Topic.READ
    card: Card
    pickups: Cards

    def words(self) -> str:
        shown = self.shown(pickups=all_of(labels(self.pickups)))
        return _("Your opponent took {pickups}, which {card} goes with.", **shown)


class LetGo(Fact):
    """The card, or those that go with it, which the opponent left on the pile or threw there."""

    topic = Topic.READ
    card: Card
    passed: Cards
    thrown: Cards
    holding: bool  # whether the question is if they hold the card, or if they want it

    def words(self) -> str:
        if self.holding:
            # Translators: "they" are the opponent, one person.
            so = _("So they are less likely to hold {card}.", **self.shown())
        elif self.card in self.thrown:
            so = _("So they are unlikely to want {card} back.", **self.shown())
        else:
            so = _("So they are less likely to want {card}.", **self.shown())
        return f"{self._seen()} {so}"

    def _seen(self) -> str:
        passed, thrown = (cards and all_of(labels(cards)) for cards in (self.passed, self.thrown))
        if passed and thrown:
            # Translators: to pass a card is to leave it on the pile.
            return _(
                "Your opponent passed {passed}, and threw {thrown}.", passed=passed, thrown=thrown
            )
        if passed:
            return _("Your opponent passed {passed}.", passed=passed)
        return _("Your opponent threw {thrown}.", thrown=thrown)


class NothingNear(Fact):
    """The opponent has neither thrown nor passed a card that could be in a meld with this one."""

    topic = Topic.READ
    card: Card
    text = N_("Your opponent has not thrown or passed any card that goes with {card}.")


class NothingHigh(Fact):
    topic = Topic.READ
    highest: Card
    text = N_("Your opponent has thrown nothing above {highest}, and so may be holding high cards.")


class ThrowingLow(Fact):
    """The opponent's latest discards."""

    topic = Topic.READ
    cards: Cards

    def words(self) -> str:
        cards = all_of(labels(self.cards))
        return _("Your opponent has just thrown {cards}, a sign of little deadwood.", cards=cards)


class ThrowingHigh(Fact):
    """The opponent's latest discards."""

    topic = Topic.READ
    cards: Cards

    def words(self) -> str:
        cards = all_of(labels(self.cards))
        return _(
            "Your opponent has just thrown {cards}, a sign of high cards still to shed.",
            cards=cards,
        )


class Collecting(Fact):
    """All the opponent's pickups."""

    topic = Topic.READ
    pickups: Cards

    def words(self) -> str:
        pickups = all_of(labels(self.pickups))
        return _(
            "Your opponent has taken {pickups} from the pile, a sign of melds made.",
            pickups=pickups,
        )


class Turns(Fact):
    """The turns that the opponent has had."""

    topic = Topic.READ
    turns: int

    def words(self) -> str:
        return ngettext(
            "Your opponent has had {number} turn to get their deadwood down.",
            "Your opponent has had {number} turns to get their deadwood down.",
            self.turns,
            number=spelled(self.turns),
        )
