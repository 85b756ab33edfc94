"""Schedules fixed before play starts."""

from tournaments.seating.model import MAX_PLAYERS, Seats, in_fours
from tournaments.seating.seats import balance_schedule

MAX_ROUNDS = 50


def fixed_schedule(players: int, rounds: int) -> list[list[Seats]]:
    if not 4 <= players <= MAX_PLAYERS:
        raise ValueError(f"players must be from 4 to {MAX_PLAYERS}, not {players}")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"rounds must be from 1 to {MAX_ROUNDS}, not {rounds}")
    byes = players % 4
    return balance_schedule(
        [
            in_fours([(turn * byes + place) % players for place in range(players - byes)])
            for turn in range(rounds)
        ]
    )
