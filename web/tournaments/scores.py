"""Scores from the open hands, worked out again only when one more has opened or been ruled on."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from tournaments.legs import Leg, legs_of
from tournaments.scoring import Sheet, sheet_of
from tournaments.state import Round, Table, Tournament

_KEPT_TOURNAMENTS = 8
_legs: dict[str, tuple[Tournament, list[Leg]]] = {}


def open_sheet(round: Round) -> Sheet:
    return sheet_of(_open_part(round))


def open_legs(t: Tournament) -> list[Leg]:
    opened = replace(t, rounds=tuple(map(_open_part, t.rounds)))
    kept = _legs.get(t.id)
    if kept is None or kept[0] != opened:
        if len(_legs) >= _KEPT_TOURNAMENTS:
            _legs.clear()
        kept = _legs[t.id] = opened, legs_of(opened)
    return kept[1]


@lru_cache(maxsize=64)
def scores_compared(round: Round) -> Counter[int]:
    """How many tables have a score on each open board."""
    return Counter(r.board for _, r in round.results() if r.open and r.counted)


@lru_cache(maxsize=64)
def _open_part(round: Round) -> Round:
    """Stays equal while hands are dealt, and while sealed ones finish."""
    if round.closed:
        return round
    return replace(round, tables=tuple(map(_scoring_part, round.tables)))


def _scoring_part(table: Table) -> Table:
    opened = tuple(result for result in table.results if result.open)
    return Table(table.number, table.seats, opened, skipped=table.skipped)
