"""Where decks come from. Tests hand the server a dealer of their own; no route can."""

import secrets

from ginrummy.rules.shuffle import Deal, shuffle
from ginrummy.server.store.records import Secrets

NO_COMMITMENT = "That commitment is unknown, expired or used: ask for a new one."
OTHER_MATCH = "That commitment has dealt another match: ask for a new one."


class Dealer:
    def new_seed(self) -> str:
        return secrets.token_hex(32)

    def deal(self, number: int, seed: str, nonce: str) -> tuple[Deal, Secrets]:
        """The deck for a match's hand of that number, and what will prove it."""
        return shuffle(seed, nonce), Secrets(seed, nonce, next_seed=self.new_seed())
