"""Deals that anyone can recompute.

The host commits to a secret, the players then contribute words of their own, and the cards follow
from both. One secret serves many deals: each has its own seed, which can be revealed alone.
"""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count

from domain.cards import Cards
from domain.events import DealProof
from domain.game import Game
from domain.seats import SEATS

_WORD_RANGE = 2**32


def commitment_to(secret: str) -> str:
    return hashlib.sha256(b"sandayi commitment 1\n" + bytes.fromhex(secret)).hexdigest()


def seed_for(secret: str, label: str) -> str:
    return hmac.digest(bytes.fromhex(secret), label.encode(), "sha256").hex()


def prove(secret: str, label: str, contributions: Sequence[str]) -> DealProof:
    return DealProof(commitment_to(secret), label, seed_for(secret, label), tuple(contributions))


def shuffled(deck: Cards, proof: DealProof) -> Cards:
    """A Fisher-Yates shuffle; rejecting the top of the words' range keeps it unbiased."""
    cards, words = list(deck), _words(proof)
    for last in range(len(cards) - 1, 0, -1):
        limit = _WORD_RANGE - _WORD_RANGE % (last + 1)
        chosen = next(word for word in words if word < limit) % (last + 1)
        cards[last], cards[chosen] = cards[chosen], cards[last]
    return tuple(cards)


def deal_cards(game: Game, proof: DealProof) -> tuple[tuple[Cards, ...], Cards]:
    """The four hands and the kitty."""
    cards, size = shuffled(game.deck, proof), game.hand_size
    return tuple(cards[seat * size : (seat + 1) * size] for seat in SEATS), cards[4 * size :]


def _words(proof: DealProof) -> Iterator[int]:
    mixed = b"".join(hashlib.sha256(text.encode()).digest() for text in proof.contributions)
    key = hmac.digest(bytes.fromhex(proof.seed), mixed, "sha256")
    for counter in count():
        block = hmac.digest(key, counter.to_bytes(4, "big"), "sha256")
        for start in range(0, len(block), 4):
            yield int.from_bytes(block[start : start + 4], "big")
