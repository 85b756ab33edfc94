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
    if name:
        return page_of(_of_players(club, t.id, called(t, name)), page or 1, standing_row)
    standings = club.reads.standings
    sought = standings.of_player(t.id, around) if around in t.entrants and not page else None
    stored = standings.page(t.id, page or _first_page_for(sought))
    # Those who share a place can fill many pages.
    while sought and stored.more and all(row.player != around for row in stored.items):
        stored = standings.page(t.id, stored.page + 1)
    return Page([standing_row(row) for row in stored.items], stored.page, stored.more)


def _first_page_for(standing: Standing | None) -> int:
    return (standing.place - 1) // PAGE_SIZE + 1 if standing and standing.place else 1


def _of_players(club: Club, id: str, players: set[str]) -> list[Standing]:
    if len(players) > PAGE_SIZE:
        return [row for row in club.reads.standings.all(id) if row.player in players]
    rows = [row for player in players if (row := club.reads.standings.of_player(id, player))]
    return sorted(rows, key=lambda row: (row.place is None, row.place, row.number))
