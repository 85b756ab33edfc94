"""Bendi's house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.game import Rules

BIDS = (1, 2, 3)
TOP_BID = 3
ALARM_AT = 10

# Far above any club's figures, and low enough that totals always fit a 64-bit column.
LARGEST_FIGURE = 1_000_000_000


class BendiRules(Rules, frozen=True, kw_only=True):
    stake: Annotated[int, Meta(ge=1, le=LARGEST_FIGURE)] = 1
    cap: Annotated[int, Meta(ge=3, le=LARGEST_FIGURE)] = 300
    min_triple_run: Literal[2, 3] = 2
