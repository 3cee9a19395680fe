"""The committed shuffle: anyone can redo it with SHA-256 alone (see docs/fair-deals.md)."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from ginrummy.rules.cards import DECK, Cards


class Deal(NamedTuple):
    deck: Cards
    first_dealer: int  # the seat that deals, if this is a match's first hand


def commitment(seed: str) -> str:
    """The hash that is published while the seed is secret."""
    return sha256(seed.encode()).hexdigest()


def join_nonces(hosts: str, joiners: str) -> str:
    """The nonce of a deal between two friends. Neither's own holds a line break."""
    return f"{hosts}\n{joiners}"


def split_nonces(nonce: str) -> list[str]:
    return nonce.split("\n")


def _bytes(seed: str, nonce: str) -> Iterator[int]:
    for block in count():
        yield from sha256(f"{seed}:{nonce}:{block}".encode()).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of the bound would favour low numbers.
    fair = 256 - 256 % bound
    return next(byte for byte in stream if byte < fair) % bound


def shuffle(seed: str, nonce: str = "") -> Deal:
    """A Fisher-Yates shuffle of the deck, driven by the server's seed and the player's nonce."""
    stream = _bytes(seed, nonce)
    deck = list(DECK)
    for last in range(len(deck) - 1, 0, -1):
        pick = _below(last + 1, stream)
        deck[last], deck[pick] = deck[pick], deck[last]
    return Deal(tuple(deck), _below(2, stream))
