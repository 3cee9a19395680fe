"""Matches played as on a device, with their journals."""

from random import Random

from ginrummy.rules.shuffle import Deal, shuffle
from ginrummy.rules.variants import Rules
from ginrummy.table import journal, play
from ginrummy.table.computer import Computer, plain_move
from ginrummy.table.dealer import Dealer
from ginrummy.table.journal import Journal
from ginrummy.table.records import NO_SECRETS, Pov, Secrets, Table

NOON = 1_790_000_000


class DeviceDealer(Dealer):
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def deal(self, number: int, seed: str, nonce: str) -> tuple[Deal, Secrets]:
        return shuffle(f"{self._seed} {number}"), NO_SECRETS


def played(
    rules: Rules,
    seed: int,
    helped: float = 0.1,
    computer: Computer = lambda _level, view: plain_move(view),
) -> tuple[Journal, list[Table]]:
    """A whole match, and its table after each entry. `helped` is the chance of each kind of aid."""
    chance, dealer = Random(seed), DeviceDealer(seed)
    table = play.start(rules, "beginner", "", "", dealer, computer).table
    table = table._replace(id=f"{seed:020x}", offline=True)
    kept, tables = journal.begin(table, NOON), [table]
    while table.match.winner is None:
        pov, over = Pov(table, 0), table.match.hand.result
        if chance.random() < helped:
            kept = journal.with_hint(kept, table)
        if chance.random() < helped and not pov.takeback_refusal:
            after = play.take_back(pov, table.seq).after
        else:
            text = "deal" if over else str(plain_move(table.match.view(0)))
            after = play.move(pov, play.MoveRequest(table.seq, text), dealer, computer).after
        kept, table = journal.extended(kept, table, after, NOON + after.seq), after
        tables.append(table)
    return kept, tables
