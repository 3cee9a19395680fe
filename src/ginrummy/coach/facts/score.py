"""Facts about the score, and what a move does for the chance of winning the match."""

from typing import Literal

from ginrummy.coach.facts.base import Fact, Topic
from ginrummy.coach.wording import percentages
from ginrummy.language import N_, _, ngettext
from ginrummy.rules.moves import Kind, Move

Moral = Literal["enough", "damage", "first", "desperate", "behind", "ahead"]
_MORALS = {
    # Translators: each "So …" follows the points needed to win. "It" is the match, or one game.
    "enough": N_("So a small win will do."),
    "damage": N_("So a loss must be kept small."),
    "first": N_("So it pays to end the hand before they can."),
    "desperate": N_("So almost any loss ends it, and you must play to win the hand."),
    "behind": N_("So a big win is worth a risk."),
    "ahead": N_("So a safe win is worth more than a big one."),
}
_CHANCES = {
    # Translators: in these eight, {better} and {worse} are cards, and the
    # chances are percentages.
    (Kind.TAKE, Kind.PASS): N_(
        "With good play you win the match about {chance} of the time "
        "by taking, "
        "and {worse_chance} by passing."
    ),
    (Kind.PASS, Kind.TAKE): N_(
        "With good play you win the match about {chance} of the time "
        "by passing, "
        "and {worse_chance} by taking."
    ),
    (Kind.TAKE, Kind.STOCK): N_(
        "With good play you win the match about {chance} of the time "
        "by taking, "
        "and {worse_chance} by drawing from the stock."
    ),
    (Kind.STOCK, Kind.TAKE): N_(
        "With good play you win the match about {chance} of the time "
        "by drawing from the stock, "
        "and {worse_chance} by taking."
    ),
    (Kind.DISCARD, Kind.DISCARD): N_(
        "With good play you win the match about {chance} of the time "
        "by throwing {better}, "
        "and {worse_chance} by throwing {worse}."
    ),
    (Kind.DISCARD, Kind.KNOCK): N_(
        "With good play you win the match about {chance} of the time "
        "by throwing {better}, "
        "and {worse_chance} by knocking with {worse}."
    ),
    (Kind.KNOCK, Kind.DISCARD): N_(
        "With good play you win the match about {chance} of the time "
        "by knocking with {better}, "
        "and {worse_chance} by throwing {worse}."
    ),
    (Kind.KNOCK, Kind.KNOCK): N_(
        "With good play you win the match about {chance} of the time "
        "by knocking with {better}, "
        "and {worse_chance} by knocking with {worse}."
    ),
}


class Chances(Fact):
    """The chance of winning the match after each of two moves."""

    topic = Topic.SCORE
    better: Move
    worse: Move
    chance: float
    worse_chance: float

    def words(self) -> str:
        chance, worse_chance = percentages(self.chance, self.worse_chance)
        shown = self.shown(chance=chance, worse_chance=worse_chance)
        return _(_CHANCES[self.better.kind, self.worse.kind], **shown)


class Score(Fact):
    """The points that each side needs, where they bear on the choice."""

    topic = Topic.SCORE
    yours: int
    theirs: int
    game: int | None  # its number, unless the match hangs on it
    moral: Moral | None = None
    catch: int | None = None  # the deadwood that the opponent must have for a knock to win it
    chances: Chances | None = None

    def words(self) -> str:
        return f"{self._needs()} {self.chances.words()}" if self.chances else self._needs()

    def _needs(self) -> str:
        shown = self.shown()
        if self.game is None:
            needs = _("You need {yours} to win the match and your opponent {theirs}.", **shown)
        else:
            needs = _("You need {yours} to win game {game} and your opponent {theirs}.", **shown)
        if self.catch:
            # Translators: "it" is the match, or one game.
            enough = _("A knock wins it if they are left with {catch} deadwood or more.", **shown)
            return f"{needs} {enough}"
        return f"{needs} {_(_MORALS[self.moral])}" if self.moral else needs


class NextHand(Fact):
    topic = Topic.SCORE
    yours: int
    theirs: int
    game: int | None  # its number, unless the match hangs on it

    def words(self) -> str:
        if self.game is None:
            return ngettext(
                "You need {count} more point to win the match, and your opponent {theirs}.",
                "You need {count} more points to win the match, and your opponent {theirs}.",
                self.yours,
                **self.shown(),
            )
        return ngettext(
            "You need {count} more point to win game {game}, and your opponent {theirs}.",
            "You need {count} more points to win game {game}, and your opponent {theirs}.",
            self.yours,
            **self.shown(),
        )
