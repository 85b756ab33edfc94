"""Anshan's house rules and its two bidding ladders."""

from typing import Literal

from msgspec import Struct

from domain.game import Rules

KITTY_SIZE = 6
KITTY_HIDDEN_FROM = 70


class Ladder(Struct, frozen=True):
    bids: tuple[int, ...]
    lowest_opening: tuple[int, ...]  # By how many have passed.
    kang_points: tuple[int, ...]  # By bid.

    def base_score(self, bid: int) -> int:
        return self.bids.index(bid) + 1

    def kang_at(self, bid: int) -> int:
        return self.kang_points[self.bids.index(bid)]


LADDERS = {
    "50-70": Ladder((50, 55, 60, 65, 70), (50, 50, 60, 70), (70, 70, 70, 70, 50)),
    "60-80": Ladder((60, 65, 70, 75, 80), (60, 60, 65, 70), (90, 80, 70, 60, 50)),
}


class AnshanRules(Rules, frozen=True, kw_only=True):
    ladder: Literal["50-70", "60-80"] = "50-70"
    kitty_points: bool = False
    escape_unit: Literal["base", "bid"] = "base"
