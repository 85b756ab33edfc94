"""The 排队 hall. Its queue is the tables that are short of players, fullest and oldest first."""

from collections.abc import Iterable

from application.rooms.table import RoomTable
from domain.sitting import Occupant


def short_tables(tables: Iterable[RoomTable]) -> list[RoomTable]:
    short = [table for table in tables if table.sitting.vacancies]
    return sorted(short, key=lambda table: len(table.sitting.vacancies))


def next_move(tables: Iterable[RoomTable]) -> tuple[Occupant, RoomTable, RoomTable] | None:
    """Someone who is waiting, where they are, and the table ahead that needs them."""
    short = short_tables(tables)
    for table in short[1:]:
        for one in table.sitting.seats:
            if one and (one.player in table.words or one.player in table.keen):
                return one, table, short[0]
    return None
