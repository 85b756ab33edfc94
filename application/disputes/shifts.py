"""Two standings of one tournament, side by side."""

from msgspec import Struct
from msgspec.structs import replace

from tournaments.standings import Standing, standings
from tournaments.state import Tournament


class Position(Struct, frozen=True):
    """The parts of a standing that a ruling can change."""

    place: int | None
    score: float
    rounds: tuple[float | None, ...]
    qualifies_from: tuple[int, ...]
    prize: str | None


class Shift(Struct, frozen=True):
    player: str
    handle: str
    before: Position
    after: Position

    @property
    def changed(self) -> bool:
        return self.before != self.after

    @property
    def notable(self) -> bool:
        """More changes than the place."""
        return replace(self.before, place=self.after.place) != self.after

    @property
    def qualifies(self) -> int:
        """1 if the player gains a qualification, -1 if they lose one."""
        before, after = set(self.before.qualifies_from), set(self.after.qualifies_from)
        return -1 if before - after else int(bool(after - before))


def shifts(before: Tournament, after: Tournament) -> list[Shift]:
    """Everyone, in the order of `after`. Rulings never change who is in the standings."""
    rows = standings(after)
    earlier = {r.player: position_of(r) for r in (rows if before is after else standings(before))}
    return [Shift(row.player, row.handle, earlier[row.player], position_of(row)) for row in rows]


def position_of(row: Standing) -> Position:
    rounds = tuple(None if score is None else float(score) for score in row.rounds)
    return Position(row.place, float(row.score), rounds, row.qualifies_from, row.prize)
