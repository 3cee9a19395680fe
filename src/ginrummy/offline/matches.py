"""Dealing and playing on a device: a journal and a request in, the next journal out."""

import time
from random import Random
from typing import NamedTuple

from ginrummy.players.levels import player
from ginrummy.rules.moves import Move
from ginrummy.rules.shuffle import Deal, shuffle
from ginrummy.rules.variants import Rules
from ginrummy.rules.view import View
from ginrummy.table import journal, play
from ginrummy.table.dealer import Dealer
from ginrummy.table.journal import SEAT, Journal
from ginrummy.table.records import NO_SECRETS, FinishedHand, Pov, Secrets, Table

_rng = Random()


class DeviceDealer(Dealer):
    """It promises nothing: whoever holds the device could look at the deck."""

    def deal(self, number: int, seed: str, nonce: str) -> tuple[Deal, Secrets]:
        return shuffle(seed, nonce), NO_SECRETS


def computer(level: str, view: View) -> Move:
    return player(level)(view, _rng)


class DeviceMatch(NamedTuple):
    journal: Journal
    hands: tuple[Table, ...]  # each as it ended, and the last as it stands

    @property
    def pov(self) -> Pov:
        return Pov(self.hands[-1], SEAT)

    @property
    def finished_hands(self) -> list[FinishedHand]:
        return [
            FinishedHand(match.number, match.hand, match.sheet_before, match.hand.result)
            for match in (table.match for table in self.hands)
            if match.hand.result
        ]

    def moved(self, request: play.MoveRequest) -> "DeviceMatch":
        return self._then(play.move(self.pov, request, DeviceDealer(), computer).after)

    def taken_back(self, seq: int) -> "DeviceMatch":
        return self._then(play.take_back(self.pov, seq).after)

    def hinted(self) -> "DeviceMatch":
        *earlier, table = self.hands
        if table.match.hand.result:
            return self
        noted = journal.with_hint(self.journal, table)
        return DeviceMatch(noted, (*earlier, table._replace(hinted=True)))

    def _then(self, after: Table) -> "DeviceMatch":
        extended = journal.extended(self.journal, self.hands[-1], after, time.time())
        return DeviceMatch(extended, (*self.hands[: after.match.number - 1], after))


def start(rules: Rules, level: str) -> DeviceMatch:
    dealer = DeviceDealer()
    pov = play.start(rules, level, dealer.new_seed(), "", dealer, computer)
    table = pov.table._replace(offline=True)
    return DeviceMatch(journal.begin(table, time.time()), (table,))


def replayed(stored: Journal) -> DeviceMatch:
    hands = {table.match.number: table for table in journal.replay(stored)}
    return DeviceMatch(stored, tuple(hands.values()))
