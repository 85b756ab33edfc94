"""Who sits with whom, and in which seat. Players and tables are indexes from 0."""

from tournaments.seating.fixed import MAX_ROUNDS, fixed_schedule
from tournaments.seating.knockout import knockout_tables
from tournaments.seating.model import MAX_PLAYERS, Pair, Seats, Wishes, meetings
from tournaments.seating.seats import balance_seats
from tournaments.seating.swiss import swiss_tables
from tournaments.seating.wishes import honour

__all__ = [
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "Pair",
    "Seats",
    "Wishes",
    "balance_seats",
    "fixed_schedule",
    "honour",
    "knockout_tables",
    "meetings",
    "swiss_tables",
]
