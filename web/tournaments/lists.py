"""Lists of tournaments: the club's, a series' and a player's."""

from msgspec import Struct
from msgspec.structs import asdict

from application.club import Club
from projections.base import PAGE_SIZE, Page
from projections.tournaments import TournamentSummary
from tournaments.plan import Plan
from tournaments.series import Recurrence
from tournaments.state import EntrantStatus
from web.tournaments.standings import StandingRow, standing_row
from web.visit import found


class ListedTournament(TournamentSummary, frozen=True):
    """The further fields are for coming events. `own` is the reader's entry."""

    registration_at: int | None = None
    full: bool = False
    own: EntrantStatus | None = None


class Played(TournamentSummary, frozen=True):
    standing: StandingRow


class SeriesView(Struct, frozen=True):
    id: str
    plan: Plan
    recurrence: Recurrence
    ended: bool


def listed(club: Club, page: Page[TournamentSummary], reader: str) -> Page[ListedTournament]:
    return Page([_listed(club, summary, reader) for summary in page.items], page.page, page.more)


def played_by(club: Club, player: str, page: int = 1, most: int = PAGE_SIZE) -> Page[Played]:
    """Latest first, `most` to a page."""
    reads = club.reads
    summaries = reads.tournaments.played_by(found(reads.players.get(player)).id, page, most)
    standings = reads.standings.in_each([summary.id for summary in summaries.items], player)
    played = [
        Played(**asdict(summary), standing=standing_row(standing))
        for summary in summaries.items
        if (standing := standings.get(summary.id))
    ]
    return Page(played, page, summaries.more)


def series_view(club: Club, id: str) -> SeriesView:
    series = club.calendar.state(id)
    return SeriesView(series.id, series.plan, series.recurrence, series.ended)


def _listed(club: Club, summary: TournamentSummary, reader: str) -> ListedTournament:
    if summary.period != "coming":
        return ListedTournament(**asdict(summary))
    t = club.tournaments.state(summary.id)
    return ListedTournament(
        **asdict(summary),
        registration_at=t.registration_at,
        full=summary.players >= t.plan.max_players,
        own=t.entrants[reader].status if reader in t.entrants else None,
    )
