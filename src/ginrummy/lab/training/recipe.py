"""The settings of a training run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    """A pair is a setting at the start of the stage and at its end."""

    learning_rate: float  # at first; it falls to almost nothing
    belief_pace: float  # the belief net's learning rate, against that
    comparison_rate: float  # how often a discard is played out beside a rival
    luck_weights: tuple[float, float]  # of an error in the opponent's turn; one in a draw has 1
    temperatures: tuple[float, float]  # of play, in points


# From nothing, many cheap hands teach most. A trained net loses what it knew at a high learning
# rate, and what it has left to learn is the gaps between close discards.
COARSE = Stage(2e-3, 1.0, comparison_rate=0.0, luck_weights=(0.45, 0.2), temperatures=(0.6, 0.25))
FINE = Stage(3e-4, 0.3, comparison_rate=0.25, luck_weights=(0.2, 0.2), temperatures=(0.4, 0.25))
# A best response looks for what the opponent does wrong, so those turns count for more.
RESPONSE = Stage(3e-4, 0.3, comparison_rate=0.0, luck_weights=(0.4, 0.2), temperatures=(0.4, 0.25))


@dataclass(frozen=True)
class Recipe:
    hands: int = 5_000_000
    seed: int = 1
    start: str | None = None  # weights to go on from, with the fine stage alone
    width: int = 256  # of a net that starts from nothing
    shape: bool = True  # whether the net sees the hand's shape
    coarse: Stage = COARSE
    fine: Stage = FINE
    coarse_share: float = 0.8  # of the hands of a run from nothing
    batch: int = 4096
    reuse: float = 2.0  # how often each sample is learned from

    # Whom the net plays.
    sparring: bool = True
    league: tuple[str, ...] = ()  # weights that join the sparring partners
    against: str | None = None  # weights to play alone, under Standard rules
    round_lineups: int = 16  # each is one opponent and one set of terms
    lineup_matches: int = 6
    wander: float = 0.004  # the chance of a move at random

    # How play becomes samples.
    trace: float = 0.65  # the lambda of TD(lambda), per decision
    outs_tried: int = 2  # cards of the stock that meld, tried beside the card drawn
    play_on_rate: float = 0.5  # how often a close knock is also played on from
    belief_rate: float = 0.05  # how often a decision gives the belief net a sample
    buffer: int = 300_000  # samples

    def stage_at(self, progress: float) -> tuple[Stage, float]:
        """The stage at this share of the run, and the share of that stage which is done."""
        change = 0.0 if self.start else self.coarse_share
        if progress < change:
            return self.coarse, progress / change
        return self.fine, (progress - change) / (1 - change)
