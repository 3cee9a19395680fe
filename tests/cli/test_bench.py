from ginrummy.lab.bench import engine
from tests.players.helpers import ginrummy, refusal


def test_an_unknown_part_is_refused_before_anything_runs():
    assert "unknown part 'speed'" in refusal(ginrummy("bench", "review", "speed"))


def test_the_engine_parts_give_their_figures():
    figures = [*engine.least_deadwood(100), *engine.self_play(2), *engine.expert_turns(1)]
    names = {what for what, amount, _ in figures if amount > 0}
    assert {"least deadwood, batched", "Expert self-play", "Expert turn, p99"} <= names
