"""Each lesson is played by the rules, and shows what it says."""

import re

import pytest

from ginrummy.coach.analysis import read_position
from ginrummy.coach.hints import advise
from ginrummy.rules.cards import CardError, codes
from ginrummy.rules.moves import IllegalMove
from ginrummy.table.lessons import HOW_TO_PLAY, HOW_TO_WIN, staged
from ginrummy.table.lessons.position import Position
from ginrummy.table.lessons.steps import THEM, YOU, Ask, Deal, LayOff, Lesson, Say, They

LESSONS = {lesson.id: lesson for lesson in HOW_TO_PLAY + HOW_TO_WIN}
# Each word, and the lesson that explains it.
TAUGHT_IN = {
    "deadwood": "deadwood",
    "upcard": "drawing",
    "knock": "knocking",
    "lay off|laid off": "laying-off",
    "undercut": "undercut",
    r"gin\b": "gin",
    r"outs\b": "outs",
}


def scenes(scene):
    if scene:
        yield scene
        for following in scene["leads_to"].values():
            yield from scenes(following)


def played(lesson):
    """Each step, with the position that it begins in."""
    position = None
    for step in lesson.steps:
        yield step, position
        match step:
            case Deal():
                position = Position.dealt(step)
            case Ask():
                position = position.play(step.moves.split(", ")[0])
            case LayOff():
                position = position.play("layoff")
            case They():
                for move in step.moves.split(", "):
                    position = position.play(move)


@pytest.mark.parametrize("name", LESSONS)
def test_a_scene_has_one_sentence_and_an_answer_to_every_press(name):
    lesson = staged(LESSONS[name])
    for scene in scenes(lesson["opening"]):
        held = [
            card for cards in (*scene["you"]["melds"], scene["you"]["unmelded"]) for card in cards
        ]
        for text in filter(None, (scene["text"], *scene["why_not"].values())):
            assert re.fullmatch(r"[^.?!{}]{10,100}[.?]", text)
        answered = {*scene["leads_to"], *scene["why_not"]}
        answered = {"knock" if move.startswith("knock") else move for move in answered}
        if scene["waits_for"] == "move":
            assert answered == {"take", "stock", "pass", "knock", *(f"discard {c}" for c in held)}
        if scene["waits_for"] == "layoff":
            assert answered == {f"layoff {card}" for card in held}
        them = scene["them"] if isinstance(scene["them"], dict) else {"melds": [], "unmelded": []}
        in_sight = {*held, *scene["pile"][-1:], *scene["pickups"], *them["unmelded"]}
        assert set(scene["pointed_out"]) <= in_sight.union(*them["melds"])


@pytest.mark.parametrize("word", TAUGHT_IN)
def test_no_word_comes_before_its_lesson(word):
    def says(lesson):
        shown = staged(lesson)
        for scene in scenes(shown["opening"]):
            tries = {
                m: why for m, why in scene["why_not"].items() if shown["knocks"] or m != "knock"
            }
            if re.search(word, " ".join((scene["text"], *tries.values())), re.IGNORECASE):
                return True
        return False

    assert next(name for name, lesson in LESSONS.items() if says(lesson)) == TAUGHT_IN[word]


@pytest.mark.parametrize(
    ("name", "outcome", "winner", "layoffs", "sum_shown"),
    [
        ("knocking", "knock", YOU, [], "28 − 6 = 22."),
        ("laying-off", "knock", THEM, ["8c", "9c", "Qc"], "7 − 4 = 3."),
        ("undercut", "undercut", THEM, ["6c", "7c"], "25 + 5 = 30."),
        ("gin", "gin", YOU, [], "25 + 16 = 41."),
        ("oklahoma", "knock", YOU, [], "26 − 3 = 23, and the spade doubles that to 46."),
    ],
)
def test_a_hand_ends_as_its_lesson_says(name, outcome, winner, layoffs, sum_shown):
    *_, (_, position) = played(LESSONS[name])
    assert (position.hand.result.outcome, position.hand.result.winner) == (outcome, winner)
    assert sorted(codes([layoff.card for layoff in position.laid_off])) == layoffs
    assert position.to_lay_off == []
    assert any(s["text"].endswith(sum_shown) for s in scenes(staged(LESSONS[name])["opening"]))


def test_the_knock_that_is_advised_against_would_have_been_undercut():
    *_, (_, position), (last, _) = played(LESSONS["timing"])
    showdown = position.play("knock Kh").showdown
    assert showdown.outcome == "undercut"
    assert sorted(codes([layoff.card for layoff in showdown.layoffs])) == last.cards.split()


@pytest.mark.parametrize("lesson", HOW_TO_WIN, ids=lambda lesson: lesson.id)
def test_the_coach_agrees_with_each_answer_on_how_to_win(lesson):
    for step, position in played(lesson):
        if not isinstance(step, Ask):
            continue
        hand = position.hand
        cards = {"hand": hand.hands[YOU], "pile": hand.pile, "pickups": hand.pickups(THEM)}
        request = {key: codes(value) for key, value in cards.items()}
        view, ordered = read_position({**request, "taken": hand.taken and str(hand.taken)})
        ranked = [str(option.move) for option in advise(view, "expert", ordered=ordered).options]
        rights = step.moves.split(", ")
        assert set(ranked[: len(rights)]) == set(rights), step.text


def test_a_lesson_that_breaks_the_rules_is_refused():
    deal = HOW_TO_PLAY[0].steps[0]
    with pytest.raises(IllegalMove, match="First draw"):
        staged(Lesson("x", "x", (deal, Ask("Go.", "discard Kd"))))
    with pytest.raises(CardError, match="Kd"):
        staged(Lesson("x", "x", (deal._replace(stock="Kd"), Say("Look."))))
    with pytest.raises(ValueError, match="must say why not: take"):
        staged(Lesson("x", "x", (deal, Ask("Go.", "stock"))))
