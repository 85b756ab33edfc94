"""Tournaments and series, as anyone who may read the club sees them."""

from msgspec import Struct

from projections.base import Page
from projections.series import SeasonRow, SeriesSummary
from projections.tournaments import Period
from web.access import MaybeUser
from web.structs import api_router
from web.tournaments.lists import (
    ListedTournament,
    Played,
    SeriesView,
    listed,
    played_by,
    series_view,
)
from web.tournaments.overview import (
    EntrantView,
    TournamentView,
    entrants_of,
    tournament_view,
    version_of,
)
from web.tournaments.parts import NameFilter, OptionalPage
from web.tournaments.results import TableDetail, Traveller, table_detail, traveller
from web.tournaments.rounds import RoundView, TableView, round_of, round_view, table_of, tables_of
from web.tournaments.scorecard import Scorecard, scorecard
from web.tournaments.standings import StandingRow, standings_of
from web.visit import PageNumber, TheClub

router = api_router("tournaments")


class Version(Struct, frozen=True):
    version: int


@router.get("/tournaments")
def list_tournaments(
    club: TheClub, user: MaybeUser, period: Period = "coming", page: PageNumber = 1
) -> Page[ListedTournament]:
    """Coming ones soonest first, the others latest first."""
    return listed(club, club.reads.tournaments.in_period(period, page), user.id if user else "")


@router.get("/tournaments/{id}")
def get_tournament(club: TheClub, id: str) -> TournamentView:
    return tournament_view(club.tournaments.state(id), club.clock.now())


@router.get("/tournaments/{id}/version")
def get_version(club: TheClub, id: str) -> Version:
    """Rises with every change, and is cheap to poll. Standings can follow two seconds later."""
    return Version(version_of(club, id))


@router.get("/tournaments/{id}/entrants")
def list_entrants(club: TheClub, id: str, page: PageNumber = 1) -> Page[EntrantView]:
    """Those with a place, then the waiting list, then substitutes and those who left."""
    return entrants_of(club.tournaments.state(id), page)


@router.get("/tournaments/{id}/standings")
def get_standings(
    club: TheClub, id: str, page: OptionalPage = None, name: NameFilter = "", around: str = ""
) -> Page[StandingRow]:
    """With `around` a player's id and no `page`, the page that the player is on."""
    return standings_of(club, club.tournaments.state(id), page, name, around)


@router.get("/tournaments/{id}/players/{player}")
def get_scorecard(club: TheClub, id: str, player: str) -> Scorecard:
    """Every line that the player's score is the sum of."""
    return scorecard(club, club.tournaments.state(id), player)


@router.get("/tournaments/{id}/rounds/{round}")
def get_round(club: TheClub, id: str, round: int) -> RoundView:
    """A round exists once its seating is published."""
    t = club.tournaments.state(id)
    return round_view(t, round_of(t, round), club.clock.now())


@router.get("/tournaments/{id}/rounds/{round}/tables")
def list_tables(
    club: TheClub, id: str, round: int, page: PageNumber = 1, name: NameFilter = ""
) -> Page[TableView]:
    t = club.tournaments.state(id)
    return tables_of(t, round_of(t, round), club.clock.now(), page, name)


@router.get("/tournaments/{id}/rounds/{round}/tables/{table}")
def get_table(club: TheClub, id: str, round: int, table: int) -> TableDetail:
    t = club.tournaments.state(id)
    return table_detail(club, t, played := round_of(t, round), table_of(played, table))


@router.get("/tournaments/{id}/rounds/{round}/boards/{board}")
def get_traveller(
    club: TheClub, id: str, round: int, board: int, page: PageNumber = 1
) -> Traveller:
    """A duplicate board at every table."""
    t = club.tournaments.state(id)
    return traveller(club, t, round_of(t, round), board, page)


@router.get("/players/{id}/tournaments")
def list_played(club: TheClub, id: str, page: PageNumber = 1) -> Page[Played]:
    """Latest first, each with the player's standing."""
    return played_by(club, id, page)


@router.get("/series")
def list_series(club: TheClub, page: PageNumber = 1) -> Page[SeriesSummary]:
    return club.reads.series.page(page)


@router.get("/series/{id}")
def get_series(club: TheClub, id: str) -> SeriesView:
    return series_view(club, id)


@router.get("/series/{id}/tournaments")
def list_events(
    club: TheClub, user: MaybeUser, id: str, page: PageNumber = 1
) -> Page[ListedTournament]:
    """Latest first."""
    events = club.reads.tournaments.in_series(series_view(club, id).id, page)
    return listed(club, events, user.id if user else "")


@router.get("/series/{id}/season")
def get_season(club: TheClub, id: str, page: PageNumber = 1) -> Page[SeasonRow]:
    return club.reads.series.season(series_view(club, id).id, page)
