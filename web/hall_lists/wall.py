"""Everything that the wall display shows. All of it is public."""

from typing import Literal

from msgspec import Struct

from application.club import Club
from tournaments.plan import MINUTE
from tournaments.standings import Standing
from tournaments.state import BEFORE_START, Status, Tournament
from web.formats import number, signed
from web.hall_lists.desk import presence
from web.hall_lists.seating import Placed, in_name_order, placed, seating_of
from web.tournaments.rounds import round_view, table_view

# For how long the wall shows people to their seats.
SEATING_SHOWN = 10 * MINUTE

View = Literal["join", "expected", "names", "numbers", "tables", "standings"]


class Unfinished(Struct, frozen=True):
    number: int
    boards_done: int
    extra_minutes: int
    last_hand: bool


class WallPlace(Struct, frozen=True):
    """As text, ready to show. A shared place begins with `=`."""

    place: str
    number: int
    handle: str
    score: str
    prize: str | None


class Wall(Struct, frozen=True):
    """`views` are those worth showing now. `time_left` is in milliseconds. `seats` is the round in
    play, and `expected` those who have not checked in; both are in the order of names."""

    name: str
    status: Status
    paused: bool
    views: list[View]
    round: int
    revision: int | None
    hands: int
    time_left: int | None
    entered: int
    expected: list[Placed]
    seats: list[Placed]
    tables: int
    unfinished: list[Unfinished]
    standings: list[WallPlace]


def placing(t: Tournament, row: Standing) -> WallPlace:
    unsigned = t.plan.stages[row.stage].scoring == "matchpoints"
    return WallPlace(
        place="–" if row.place is None else "=" * row.shared + str(row.place),
        number=row.number,
        handle=row.handle,
        score=number(row.score) if unsigned else signed(row.score),
        prize=None if t.status in ("running", "cancelled") else row.prize,
    )


def wall_of(club: Club, t: Tournament) -> Wall:
    now, live = club.clock.now(), t.live_round
    entered = t.ranked("registered", "playing")
    awaited = [e for e in entered if t.status == "check_in" and presence(e) != "here" and not e.bot]
    playing = [table_view(t, live, table, now) for table in live.unfinished()] if live else []
    return Wall(
        name=t.plan.name,
        status=t.status,
        paused=t.paused_at is not None,
        views=_views(t, now, bool(awaited)),
        round=len(t.rounds),
        revision=live.revision if live else None,
        hands=live.terms.hands if live else 0,
        time_left=round_view(t, live, now).time_left if live else None,
        entered=len(entered),
        expected=in_name_order([placed(t, one.player) for one in awaited]),
        seats=seating_of(t, live.number).by_name() if live else [],
        tables=len(live.tables) if live else 0,
        unfinished=[
            Unfinished(one.number, one.boards_done, one.extra_minutes, one.state == "last_hand")
            for one in playing
        ],
        standings=[placing(t, row) for row in club.reads.standings.all(t.id)] if t.rounds else [],
    )


def _views(t: Tournament, now: int, anyone_awaited: bool) -> list[View]:
    if t.status in BEFORE_START or not t.rounds:
        return ["join", "expected"] if anyone_awaited else ["join"]
    if (live := t.live_round) is None:
        return ["standings"]
    if len(live.unfinished()) == len(live.tables) and now < live.started_at + SEATING_SHOWN:
        return ["names", "numbers"]
    scored = live.number > 1 or any(result.open for _, result in live.results())
    return ["tables", "standings"] if scored else ["tables", "names"]
