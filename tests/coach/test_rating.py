"""The kinds of loss, their trends, and the rating."""

from random import Random

import pytest

from ginrummy import house_rules
from ginrummy.coach.effort import Effort, Part
from ginrummy.coach.leaks import JudgedHand, Leak, Mistake, kind_of
from ginrummy.coach.mistakes import Help, judge_hand, stake
from ginrummy.coach.rating import EXPERT, Rating, rate, scale, suggested_level
from ginrummy.coach.review import Review
from ginrummy.coach.trends import costs
from ginrummy.rules.moves import Move
from tests.coach.positions import THREE_MELDS, after, described, finished_hand

KNOCKING = "3c 4c 5c 8d 8h 8s Ad 2h 2s 4d Kh"
LATE_PILE = "Qc Js 9d Td 7h 6s Qs Jd Tc 9s 5h 7d Jc 9h 6h 4s Qd 5s Ts 6d 9c 7s"


@pytest.mark.parametrize(
    ("kind", "played", "position"),
    [
        ("knocks-too-soon", "knock Kh", (KNOCKING, LATE_PILE)),
        ("knocks-too-late", "discard Kh", (KNOCKING, "Qc Js")),
        ("knocks-too-late", "discard Kc", (f"{THREE_MELDS} 4h Kc", "Qc Js")),
        ("misses-pickups", "stock", (f"{THREE_MELDS} Kc", "Qc Js 4h")),
        ("takes-too-much", "take", ("2h 3h 4h 7c 7h 8c Js Qd 5s Td", "Kd Ac")),
        (
            "feeds-the-opponent",
            "discard Td",
            ("2h 3h 4h Kc Kh Ks Td Qc 5c 5s As", "Jc Qs 7h 6s", "9d"),
        ),
        (
            "clings-to-dead-cards",
            "discard 5s",
            ("Jc Jh 5s 6s 2c 3c 4c 7d 8d 9d Ad", "Jd Kc 4s Js 2h"),
        ),
        ("clings-to-high-cards", "discard Ac", ("4h 5h 6h 7s 8s 8d Ac 2d 3s Jh Kc", "Qd 9c")),
        ("breaks-combinations", "discard 7c", ("Ah 2h 3h 4h Qc Qd Qs 7c 7h 8c 5d", "Kd Jh")),
        ("breaks-combinations", "discard 8h", (KNOCKING, "Qc Js")),  # not for the knock it misses
    ],
)
def test_a_loss_has_the_kind_that_a_teacher_would_name(kind, played, position):
    judge, move = described(*position), Move.parse(played)
    assert judge.loss(move) > 0
    assert kind_of(judge, move) == kind


@pytest.mark.parametrize("seed", range(25))
def test_a_judged_hand_has_the_losses_of_its_review_under_any_terms(seed):
    finished = finished_hand(seed)
    made = Review(finished, 0, "beginner").decisions
    helped = {decision.step for decision in made[::3]}
    judged = judge_hand(finished, 0, "beginner", Help(helped))
    assert (judged.decisions, judged.unaided) == (len(made), len(made) - len(helped))
    assert [(mistake.step, mistake.loss, mistake.aided) for mistake in judged.mistakes] == [
        (step, verdict.loss, step in helped) for step, verdict, _ in made if verdict.loss
    ]
    assert judged.effort == judge_hand(finished, 0, "expert", Help(helped)).effort
    lost = Review(finished, 0, "expert").mistakes / judged.stake
    assert (judged.effort.hinted, judged.effort.loss) == (
        len(helped),
        pytest.approx(lost, abs=0.01),
    )


def test_a_hands_stake_follows_its_doubling_and_its_bonuses():
    def under(**terms):
        return stake(after(f"{THREE_MELDS} Kc", "2s", rules=house_rules(**terms)).hand)

    assert (under(), under(spades_double=True), under(target=500, box_bonus=25)) == (1, 2, 1)
    assert under(gin_bonus=10) < 1 < under(gin_bonus=50) < under(gin_bonus=50, knock_limit=0)


def hand(loss, decisions=10, *, kind=Leak.TAKES_TOO_MUCH, finished=True, stake=1.0):
    mistakes = (Mistake(0, kind, loss, False),) if loss else ()
    effort = Effort(Part(decisions // 2, loss / stake), Part(decisions - decisions // 2))
    return JudgedHand(finished, decisions, decisions, stake, mistakes, effort)


def test_the_rating_follows_recent_losses_for_their_stake():
    steady = rate([hand(5)] * 40)
    assert steady.value == round(EXPERT - scale().slope / 2)
    assert steady == rate([hand(10, stake=2)] * 40)
    improving = [hand(10)] * 20 + [hand(0)] * 20
    assert rate(improving[::-1]).value < steady.value < rate(improving).value
    few, many = (rate([hand(0), hand(10)] * pairs) for pairs in (3, 30))
    assert few.high - few.low > 1.5 * (many.high - many.low)


def test_no_hand_that_is_left_raises_the_rating():
    rng = Random(1)
    for _ in range(200):
        hands = [hand(rng.expovariate(0.2)) for _ in range(rng.randint(4, 60))]
        played = rate(hands).value
        for _ in range(rng.randint(1, 30)):
            left = hand(rng.choice([0, 0.3, 2, 9]), rng.randint(1, 12), finished=False)
            hands.insert(rng.randint(0, len(hands)), left)
        assert rate(hands).value <= played
    assert rate([hand(0, finished=False)] * 50) is None


def test_a_leak_has_a_trend_only_where_chance_would_not_make_one():
    def direction(losses):
        [cost] = costs([*map(hand, losses)])
        return cost.trend and cost.trend.direction

    mended = [6, 0, 8, 3] * 5 + [0, 0, 1, 0] * 5
    assert [direction(mended), direction(mended[::-1])] == ["shrinking", "growing"]
    assert [direction([3, 0] * 20 + [45]), direction([9, 9, 9, 0])] == ["steady", None]


def test_a_leak_is_measured_over_the_decisions_that_could_show_it():
    def cost(draws, discards):
        helped = hand(3)._replace(effort=Effort(draws, discards))
        return costs([helped] * 3 + [hand(9, finished=False)])[0].points_per_hand

    assert (cost(Part(2, 3, 2), Part(4)), cost(Part(4, 3), Part(0, 0, 4))) == (6, 3)


def test_a_slip_is_not_a_habit():
    def late(*losses):
        return [hand(loss, kind=Leak.KNOCKS_TOO_LATE) for loss in losses]

    habit = [hand(2), hand(0)] * 10
    for slips in late(40), late(40, 38), late(4, 40, 5):
        assert [cost.kind for cost in costs(habit + slips)] == [Leak.TAKES_TOO_MUCH]
    first, second = costs(habit + late(4, 6, 5, 40))
    assert (first.kind, second.points_per_hand) == (Leak.TAKES_TOO_MUCH, (4 + 5 + 5) / 24)
    assert second.typical == [20, 22]
    assert costs(habit + late(40, 38, 41))[0].kind is Leak.KNOCKS_TOO_LATE


def test_no_hint_raises_the_rating_of_the_same_moves():
    rng = Random(2)

    def split(share):
        losses = [rng.expovariate(0.3) * (rng.random() < 0.2) for _ in range(6)]
        cut = sum(rng.random() < share for _ in losses[1:])
        return Part(6, sum(losses)), Part(6 - cut, sum(losses[cut:]), cut, sum(losses[:cut]))

    for _ in range(200):
        shares = rng.random() ** 4, rng.random()
        hands = [zip(*map(split, shares), strict=True) for _ in range(rng.randint(12, 80))]
        alone, helped = (
            rate([hand(0)._replace(effort=Effort(*parts)) for parts in each])
            for each in zip(*hands, strict=True)
        )
        assert helped.value <= alone.value


def test_a_level_is_suggested_only_when_the_present_one_is_clearly_another():
    value = scale().levels["advanced"]
    sure, unsure = Rating(value, value - 20, value + 20), Rating(value, 1000, EXPERT)
    assert suggested_level(sure, "beginner", won=False) == "advanced"
    assert suggested_level(sure, "expert", won=False) == "advanced"
    assert suggested_level(sure, "expert", won=True) is None
    assert suggested_level(sure, "advanced", won=True) is None
    assert suggested_level(unsure, "beginner", won=True) is None
