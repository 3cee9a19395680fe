"""A reader of every sentence that the coach can say of a move."""

from tests.coach.claims.draws import Draws
from tests.coach.claims.endings import Endings, Verdicts
from tests.coach.claims.hand import Deadwood, OwnOuts
from tests.coach.claims.opponent import Defence, Reads


class Recount(Deadwood, OwnOuts, Defence, Reads, Draws, Endings, Verdicts):
    pass
