"""The lessons' page as a learner uses it."""

from playwright.sync_api import expect

from ginrummy.table.lessons import HOW_TO_PLAY, HOW_TO_WIN, staged
from tests.support.table import Table

LESSONS = {lesson.id: staged(lesson) for lesson in HOW_TO_PLAY + HOW_TO_WIN}


class Learner(Table):
    def phase(self):
        """Wait until the opponent has moved."""
        expect(self.page.locator('#stage[open] [data-waits-for="opponent"]')).to_have_count(0)

    def make(self, move):
        kind, _, card = move.partition(" ")
        if kind == "discard":
            self.discard(card)
        elif kind == "layoff":
            self.hit(self.card(card))
        else:
            self.press("pile" if kind == "take" else kind)

    def follow(self, lesson):
        """Make each right move, after yielding the scene that asks for it."""
        scene = LESSONS[lesson]["opening"]
        while scene:
            move, following = next(iter(scene["leads_to"].items()))
            if scene["waits_for"] != "opponent":
                self.says(sentence=scene["text"])
                yield scene
                self.make(move)
            scene = following
