"""Fit a schedule for full tables to a nearby head count, with byes that go round fairly."""

from collections.abc import Iterator
from itertools import islice

from tournaments.seating.costs import Weights, count_table, weigh
from tournaments.seating.model import Schedule, as_seats, meetings

_CANDIDATES = 120  # players due for a bye who are weighed for it


def with_byes(schedule: Schedule, players: int) -> Schedule:
    """Seat `players` by a schedule made for the next multiple of four, down or up.

    Each round starts with some players waiting: those the schedule does not know or, if it is
    too large, those of one table that is broken up. Each in turn takes a seat whose player does
    not exist, or sits out, or takes the seat of one who sits out, whichever repeats least.
    """
    size = 4 * len(schedule[0])
    rounds, waiting = [], []
    for full in schedule:
        broken = next((table for table in full if size > players and size - 1 in table), ())
        rounds.append(
            [[one for one in table if one < players] for table in full if table != broken]
        )
        waiting.append([one for one in (*broken, *range(size, players)) if one < players])
    met = weigh(players, meetings(rounds))
    byes = [0] * players
    out: list[int] = []
    for tables, unseated in zip(rounds, waiting, strict=True):
        out = _fill_round(tables, unseated, met, byes, out)
    return [[as_seats(table) for table in tables] for tables in rounds]


def _fill_round(
    tables: list[list[int]], waiting: list[int], met: Weights, byes: list[int], rested: list[int]
) -> list[int]:
    """Settle every waiting player, and return who sits out."""
    out: list[int] = []
    while waiting:
        due: set[int] = set()
        if len(out) < len(byes) % 4:
            present = set(range(len(byes))).difference(out)
            fewest = min(byes[player] for player in present)
            due = {player for player in present if byes[player] == fewest}
            due = due.difference(rested) or due  # no two byes running, if it can be helped
        _, player, table, leaver = min(_moves(tables, waiting, met, due), key=lambda move: move[0])
        waiting.remove(player)
        count_table(met, table, -1)
        table.append(player)
        if leaver is not None:
            table.remove(leaver)
            byes[leaver] += 1
            out.append(leaver)
        count_table(met, table, 1)
    return out


def _moves(
    tables: list[list[int]], waiting: list[int], met: Weights, due: set[int]
) -> Iterator[tuple[int, int, list[int], int | None]]:
    """Yield (change in repeats, waiting player, table joined, who then sits out)."""
    for player in waiting:
        if player in due:
            yield 0, player, [], player
    for player in waiting:
        known = met[player]
        for table in tables:
            if len(table) < 4:
                yield sum(known[mate] for mate in table), player, table, None
        seats = ((table, leaver) for table in tables for leaver in table if leaver in due)
        for table, leaver in islice(seats, _CANDIDATES):
            change = sum(known[mate] - met[leaver][mate] + 1 for mate in table if mate != leaver)
            yield change, player, table, leaver
