"""Snake seeding for a knockout round."""

from tournaments.seating.model import Seats, require_full_tables


def knockout_tables(players: int) -> list[Seats]:
    """Give each table one seed from each quarter of the field, with equal sums of seeds."""
    require_full_tables(players)
    half = players // 2
    return [(top, half - 1 - top, half + top, players - 1 - top) for top in range(players // 4)]
