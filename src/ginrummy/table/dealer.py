"""Where decks come from. Tests bring a dealer of their own; no request can."""

import secrets

from ginrummy.rules.shuffle import Deal, shuffle
from ginrummy.table.records import Secrets


class Dealer:
    def new_seed(self) -> str:
        return secrets.token_hex(32)

    def deal(self, number: int, seed: str, nonce: str) -> tuple[Deal, Secrets]:
        """The deck for a match's hand of that number, and what will prove it."""
        return shuffle(seed, nonce), Secrets(seed, nonce, next_seed=self.new_seed())
