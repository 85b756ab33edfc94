"""Every route and `serve`'s start-up in a club of 100,000 hands, beside one of 10,000."""

from benchmarks.scale.comparison import measure

__all__ = ["measure"]
