"""The lessons at /learn. Each is data, which `scenes` plays out by the rules for the page."""

from ginrummy.table.lessons.how_to_play import HOW_TO_PLAY
from ginrummy.table.lessons.how_to_win import HOW_TO_WIN
from ginrummy.table.lessons.scenes import staged

__all__ = ["HOW_TO_PLAY", "HOW_TO_WIN", "staged"]
