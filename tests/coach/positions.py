"""Hands to ask the coach about. None is played by the engine, so none depends on its weights."""

from random import Random

from ginrummy import STANDARD, parse_cards
from ginrummy.coach.analysis import read_position
from ginrummy.coach.hints import advise
from ginrummy.coach.reasons import explain
from ginrummy.coach.verdicts import Judge
from ginrummy.coach.wording import say
from ginrummy.lab.arena import play_hand
from ginrummy.players.levels import player
from ginrummy.rules.cards import DECK
from ginrummy.rules.hand import Hand
from ginrummy.rules.match import Match
from ginrummy.rules.moves import Kind, Move
from ginrummy.rules.scoresheet import Scoresheet
from tests.coach.recount import Recount
from tests.rules.helpers import played, random_rules, stacked

LOOSE = "2c 4c 6c 8s Ts Qs 3d 5d Kh 9h"
THREE_MELDS = "Ah 2h 3h 7c 7d 7s 9d Td Jd"


def careless(view, rng):
    return rng.choice(view.legal)


def never_knocks(view, rng):
    """Builds a good hand and sits on it, which leads to late knocks and the wall."""
    move = player("intermediate")(view, rng)
    return Move(Kind.DISCARD, move.card) if move.kind is Kind.KNOCK else move


STYLES = [careless, never_knocks, *map(player, ("beginner", "intermediate", "advanced"))]


def any_sheet(rules, rng):
    sheet = Scoresheet.blank(rules)
    for _ in range(rng.randrange(10)):
        later = sheet.after(rng.randrange(2), rng.randint(1, 50))
        sheet = later if later.winner is None else sheet
    return sheet


def finished_hand(seed):
    """Any terms, any score, any two styles."""
    rng = Random(seed)
    rules = random_rules(rng)
    hand = Hand.deal(rules, rng.sample(DECK, 52), rng.randrange(2))
    return play_hand(Match(hand, any_sheet(rules, rng)), rng.choices(STYLES, k=2), rng)


def turns(seed):
    """The positions of such a hand in which someone is to move."""
    finished = finished_hand(seed)
    hand = finished.hand
    position = finished._replace(hand=hand.deal(hand.rules, hand.deck, hand.dealer))
    for action in hand.history:
        yield position
        position = position.play(action.move)


def with_other_hidden_cards(position, rng):
    """The same position for the seat to move, with every card that it cannot see reshuffled."""
    hand = position.hand
    view = position.view(hand.turn)
    hidden = rng.sample(view.unseen, len(view.unseen))
    theirs = (*view.pickups, *hidden[view.stock :])
    hands = (theirs, view.hand) if hand.turn else (view.hand, theirs)
    return position._replace(hand=hand._replace(hands=hands, stock=tuple(hidden[: view.stock])))


def after(you, upcard, *moves, computer=LOOSE, stock="", rules=STANDARD):
    """A first hand in which seat 0 moves first."""
    return played(Match.at(stacked(you, computer, upcard, stock, rules)), *moves)


def cards(text):
    return parse_cards(text)


def described(hand, pile, pickups="", *, level="expert", **more):
    """A judge of a position typed as for the analysis board."""
    view, ordered = read_position({"hand": hand, "pile": pile, "pickups": pickups, **more})
    return Judge(view, level, ordered=ordered)


def hint(view, level="expert"):
    return advise(view, level).options[0]


def said(judge, better, worse):
    """The explanation of a named comparison, whichever move the present weights prefer."""
    moves = Move.parse(better), Move.parse(worse)
    reasons = list(map(say, explain(judge, *moves)))
    assert Recount(judge, *moves).falsehoods(reasons) == []
    return reasons
