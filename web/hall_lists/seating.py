"""A round's seating, for the wall and for paper."""

from collections.abc import Sequence

from msgspec import Struct

from application.roster.finding import initial, name_order
from domain.errors import Refused
from tournaments.plan import Stage
from tournaments.state import Tournament


class Placed(Struct, frozen=True):
    """`initial` is the letter that the name is sorted under. No `table` means a bye."""

    number: int
    handle: str
    initial: str
    table: int | None
    seat: int | None


class Seating(Struct, frozen=True):
    round: int
    revision: int
    draft: bool
    terms: Stage
    tables: list[list[Placed]]
    byes: list[Placed]

    def by_name(self) -> list[Placed]:
        return in_name_order([one for group in (*self.tables, self.byes) for one in group])


def placed(t: Tournament, player: str, table: int | None = None, seat: int | None = None) -> Placed:
    one = t.entrants[player]
    return Placed(one.number, one.handle, initial(one.handle), table, seat)


def in_name_order(people: Sequence[Placed]) -> list[Placed]:
    return sorted(people, key=lambda one: name_order(one.handle))


def latest_round(t: Tournament) -> int:
    """Counting a draft, which only directors may see."""
    return len(t.rounds) + (t.draft is not None)


def seating_of(t: Tournament, number: int) -> Seating:
    if 1 <= number <= len(t.rounds):
        round = t.rounds[number - 1]
        revision, terms, byes = round.revision, round.terms, round.byes
        tables = tuple(table.seats for table in round.tables)
    elif t.draft and number == latest_round(t):
        revision, terms, byes = t.revision, t.plan.stages[t.draft.stage], t.draft.byes
        tables = t.draft.tables
    else:
        raise Refused("round_not_seated")
    return Seating(
        round=number,
        revision=revision,
        draft=number > len(t.rounds),
        terms=terms,
        tables=[
            [placed(t, player, table, seat) for seat, player in enumerate(seats)]
            for table, seats in enumerate(tables, 1)
        ],
        byes=[placed(t, player) for player in byes],
    )
