"""The Java side of the EAAI bridge: start the JVM, and translate between the referee and a Seat."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

import jpype  # type: ignore[import-untyped]

from ginrummy.lab.contest import Played
from ginrummy.lab.eaai.errors import BridgeError
from ginrummy.lab.eaai.seat import Seat
from ginrummy.players.levels import Player
from ginrummy.rules.cards import Card, Cards
from ginrummy.rules.variants import STANDARD

Java = Any  # an object that lives in the JVM


class _Referee:
    def __init__(self, against: str) -> None:
        self._game = _load("ginrummy.GinRummyGame")
        self._interface = _load("ginrummy.GinRummyPlayer")
        self._against = against
        self._opponent = _load(against)
        if not self._interface.class_.isAssignableFrom(self._opponent.class_):
            raise BridgeError(f"{against} does not implement ginrummy.GinRummyPlayer")
        # The referee compares cards by identity, so it must be handed its own.
        self._cards = {_card(card): card for card in _load("ginrummy.Card").allCards}

    def play(self, player: Player, seat: int, seed: str) -> Played:
        """One match, against a new instance of the opponent."""
        ours = Seat(player, Random(seed))
        players = [self._new_opponent()]
        players.insert(seat, jpype.JProxy(self._interface, inst=_Callbacks(ours, self._cards)))
        self._seed_deals(seed)
        try:
            winner = self._game(*players).play()
        except jpype.JClass("java.lang.Exception") as error:
            print(f"{self._against} forfeits a match: it threw {error}", file=sys.stderr)
            return Played(won=True, hands=ours.hands, forfeited=True)
        except jpype.JException as error:
            raise BridgeError(f"Java failed in a match against {self._against}: {error}") from None
        # The referee does not announce a forfeit: it names a winner who is short of the target.
        return Played(winner == seat, ours.hands, forfeited=ours.scores[winner] < STANDARD.target)

    def _new_opponent(self) -> Java:
        try:
            return self._opponent()
        except TypeError:
            reason = "it needs a public constructor without arguments"
        except jpype.JException as error:
            reason = f"its constructor threw {error}"
        raise BridgeError(f"cannot create {self._against}: {reason}")

    def _seed_deals(self, seed: str) -> None:
        """The referee has no way in for a seed, but shuffles from a private field."""
        for field in self._game.class_.getDeclaredFields():
            if field.getName() == "RANDOM":
                field.setAccessible(True)
                field.get(None).setSeed(Random(f"{seed}/deals").getrandbits(63))
                return
        raise BridgeError("ginrummy.GinRummyGame is not the referee expected: it has no RANDOM")


@cache
def referee(classpath: str, against: str) -> _Referee:
    """This process's referee. A process can start only one JVM, so it gets only one classpath."""
    if not jpype.isJVMStarted():
        try:
            # One thread plays, so a parallel collector only burns other workers' cores.
            jpype.startJVM("-XX:+UseSerialGC", classpath=classpath.split(os.pathsep))
        except (jpype.JVMNotFoundException, FileNotFoundError):
            raise BridgeError("Java was not found: install a JDK, or set JAVA_HOME") from None
        except (jpype.JVMNotSupportedException, OSError, RuntimeError) as error:
            raise BridgeError(f"Java did not start: {error}") from None
    return _Referee(against)


def _load(name: str) -> Java:
    try:
        return jpype.JClass(name)
    except TypeError:
        raise BridgeError(f"class {name} was not found on the classpath") from None
    except jpype.JException as error:
        raise BridgeError(f"class {name} cannot be loaded: {error}") from None


def _card(card: Java) -> Card:
    return Card.from_code(str(card).capitalize())


def _cards(cards: Iterable[Java]) -> Cards:
    return tuple(map(_card, cards))


class _Callbacks:
    """The methods of ginrummy.GinRummyPlayer, under their Java names."""

    def __init__(self, seat: Seat, java_cards: dict[Card, Java]) -> None:
        self._seat = seat
        self._java_cards = java_cards
        self._list = jpype.JClass("java.util.ArrayList")

    def startGame(self, seat: int, starter: int, cards: Java) -> None:
        self._seat.start_hand(int(seat), int(starter), _cards(cards))

    def willDrawFaceUpCard(self, card: Java) -> bool:
        return self._seat.takes(_card(card))

    def reportDraw(self, seat: int, card: Java) -> None:
        self._seat.drew(int(seat), None if card is None else _card(card))

    def getDiscard(self) -> Java:
        card = self._seat.discard()
        return None if card is None else self._java_cards[card]

    def reportDiscard(self, seat: int, card: Java) -> None:
        self._seat.discarded(int(seat), _card(card))

    def getFinalMelds(self) -> Java:
        melds = self._seat.melds()
        if melds is None:
            return None
        return self._list([self._list([self._java_cards[c] for c in meld]) for meld in melds])

    def reportFinalMelds(self, seat: int, melds: Java) -> None:
        self._seat.melded(int(seat), tuple(map(_cards, melds)))

    def reportLayoff(self, seat: int, card: Java, meld: Java) -> None:
        """Nothing to note: the scores follow."""

    def reportFinalHand(self, seat: int, cards: Java) -> None:
        self._seat.shown(int(seat), _cards(cards))

    def reportScores(self, scores: Java) -> None:
        self._seat.scores = (int(scores[0]), int(scores[1]))
