"""The way to one's table, the wait between rounds, and the page that shows any live table."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response
from msgspec import Struct

from application.accounts.service import SignedIn
from application.club import Club
from application.tournaments.host import table_id
from application.tournaments.waiting import awaited_by, will_seat
from domain.errors import Refused
from tournaments.state import Tournament
from web.access import MaybeUser, User, local_path
from web.results.slips import entry_address
from web.templating import environment
from web.visit import Visit, see_other
from web.wording.play import play_words, say_phrase
from web.wording.table import table_words

router = APIRouter()

LEADERS_SHOWN = 8


class Call(Struct, frozen=True):
    """What a tournament's page says of its live tables."""

    own_tables: list[str]
    table: str | None  # The reader's own in this tournament.
    waiting: bool
    to_watch: dict[int, str]
    entry: str | None = None  # Where the reader enters a hall table's results.
    in_hall: bool = False


@router.get("/play")
def play(visit: Visit, user: User, back: str = "/rooms") -> Response:
    """`back` is where to go with no table to sit at and none to wait for."""
    club, now = visit.club, visit.club.clock.now()
    if tables := club.tables.of(user.id):
        return see_other(f"/play/{tables[0].id}")
    if (t := awaited_by(club.tournaments, user.id, now)) is None:
        return see_other(local_path(back))
    if entry := entry_address(t, user.id):
        return see_other(entry)
    live = t.live_round
    counts_down = t.automatic and not (t.held or live or t.paused_at is not None)
    begins_at = t.waits_until if t.status == "running" else t.starts_at
    return visit.page(
        "play/waiting.html",
        tournament={"id": t.id, "name": t.plan.name, "game": t.plan.game, "status": t.status},
        stages=t.plan.stages,
        must_check_in=t.status == "check_in" and not t.entrants[user.id].checked_in,
        paused=t.paused_at is not None,
        round=len(t.rounds) + (live is None),
        has_bye=live is not None and user.id in live.byes,
        tables_playing=len(live.unfinished()) if live else 0,
        begins_in=max(begins_at - now, 0) if counts_down else None,
        standing=club.reads.standings.of_player(t.id, user.id) if t.rounds else None,
        leaders=club.reads.standings.page(t.id, size=LEADERS_SHOWN).items if t.rounds else [],
        to_watch=_to_watch(t),
    )


@router.get("/play/{id}")
def table(visit: Visit, user: MaybeUser, id: str) -> Response:
    if (found := visit.club.tables.by_id.get(id)) is None:
        tournament = id.partition("-")[0]
        back = f"/tournaments/{tournament}" if visit.club.reads.tournaments.get(tournament) else "/"
        return see_other(f"/play?{urlencode({'back': back})}" if user else back)
    if not found.admits(user.id if user else None):
        raise Refused("table_sealed")
    game, language = found.setting.game, visit.language
    return visit.page(
        "play/table.html",
        title=say_phrase(found.setting.title, language),
        page={"id": id, "game": game, "words": table_words(game, language) | play_words(language)},
    )


def _to_watch(t: Tournament) -> dict[int, str]:
    live = t.live_round
    if live is None or live.in_hall or live.terms.duplicate:
        return {}
    return {one.number: table_id(t.id, live.number, one.number) for one in live.unfinished()}


def _call(club: Club, user: SignedIn | None, tournament: str | None = None) -> Call:
    """With no tournament named, it is about any of the reader's."""
    now, stream = club.clock.now(), club.tournaments.unfinished.get(tournament or "")
    awaited = bool(user and awaited_by(club.tournaments, user.id, now))
    # Only the host knows the tables, so a standby can draw the pages of everyone else by itself.
    own = [table.id for table in club.tables.of(user.id)] if user and awaited else []
    if tournament is None:
        return Call(own, None, awaited, {})
    return Call(
        own_tables=own,
        table=next((id for id in own if id.startswith(tournament)), None),
        waiting=bool(user and stream and will_seat(stream.state, user.id, now)),
        to_watch=_to_watch(stream.state) if stream else {},
        entry=entry_address(stream.state, user.id) if user and stream else None,
        in_hall=stream is not None and stream.state.plan.venue == "hall",
    )


environment.globals["call_to_table"] = _call
