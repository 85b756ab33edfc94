"""The standings, a page at a time, from the read model."""

from msgspec import Struct

from application.club import Club
from projections.base import PAGE_SIZE, Page
from tournaments.standings import Standing
from tournaments.state import EntrantStatus, Tournament
from web.tournaments.parts import Figure, called, figure, page_of


class StandingRow(Struct, frozen=True):
    """Whoever reached a later `leg` (a stage, or a knockout's round) is placed higher, and `score`
    and `tie_breaks` are that leg's. `decided_by` names what parted equal scores. `qualifies` and
    `prize` are as the scores stand."""

    place: int | None
    shared: bool
    player: str
    handle: str
    bot: bool
    status: EntrantStatus
    leg: int
    stage: int
    score: Figure
    rounds: list[Figure | None]
    tie_breaks: list[Figure]
    decided_by: str | None
    qualifies: bool
    prize: str | None


def standing_row(standing: Standing) -> StandingRow:
    return StandingRow(
        place=standing.place,
        shared=standing.shared,
        player=standing.player,
        handle=standing.handle,
        bot=standing.bot,
        status=standing.status,
        leg=standing.leg,
        stage=standing.stage,
        score=figure(standing.score),
        rounds=[None if score is None else figure(score) for score in standing.rounds],
        tie_breaks=[figure(value) for value in standing.tie_breaks],
        decided_by=standing.decided_by,
        qualifies=standing.leg in standing.qualifies_from and not is_out(standing),
        prize=standing.prize,
    )


def is_out(standing: Standing) -> bool:
    """Play has gone on without them."""
    return bool(standing.rounds) and standing.rounds[-1] is None


def standings_of(
    club: Club, t: Tournament, page: int | None = None, name: str = "", around: str = ""
) -> Page[StandingRow]:
    """With no `page`, the one that the player `around` is on, or else the first."""
    if not name and (page or not around):
        stored = club.reads.standings.page(t.id, page or 1)
        return Page([standing_row(row) for row in stored.items], stored.page, stored.more)
    wanted = called(t, name)
    rows = [row for row in club.reads.standings.all(t.id) if row.player in wanted]
    line = next((number for number, row in enumerate(rows) if row.player == around), 0)
    return page_of(rows, page or line // PAGE_SIZE + 1, standing_row)
