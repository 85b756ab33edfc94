"""The club's calendar in iCalendar form, and members' private addresses for it.

Calendar apps cannot sign in. So a private address stands on an API token whose secret was thrown
away: the address opens nothing but the feed, and it ends whenever that token is revoked.
"""

import hmac
from datetime import UTC, timedelta
from typing import cast

from fastapi import Response
from icalendar import Calendar, Event

from application.accounts.credentials import DAY, Credential
from application.accounts.service import SignedIn
from application.club import Club
from domain.errors import Refused
from projections.roles import Member
from projections.tournaments import TournamentSummary
from web.formats import moment
from web.i18n import gettext
from web.links import Link, link_to, private
from web.visit import PageVisit, found
from web.wording.hands import GAMES
from web.wording.tournaments import STATUSES

PAST_DAYS = 90
TOKEN_LABEL = "iCalendar"


def feed(visit: PageVisit) -> Response:
    name = visit.settings.name or visit.say("San Da Yi")
    calendar = Calendar()
    calendar.add("prodid", "-//sandayi//calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", timedelta(hours=1), {"value": "DURATION"})
    now, site = visit.club.clock.now(), link_to(visit.request, "").url
    for summary in visit.club.reads.tournaments.starting_since(now - PAST_DAYS * DAY):
        calendar.add_component(_event(visit, summary, site, now))
    return private(Response(calendar.to_ical(), media_type="text/calendar"))


def private_address(visit: PageVisit, member: Member) -> Link | None:
    tokens = _tokens(visit.club, member)
    if not tokens:
        return None
    path = f"/calendar/{member.id}/{_key(tokens[-1])}.ics?lang={visit.language}"
    return link_to(visit.request, path)


def renew_address(club: Club, user: SignedIn) -> None:
    revoke_address(club, user)
    club.accounts.issue_token(user, TOKEN_LABEL)


def revoke_address(club: Club, user: SignedIn) -> None:
    for token in _tokens(club, user):
        club.accounts.revoke_token(user, token.id)


def check_address(club: Club, player: str, key: str) -> None:
    tokens = _tokens(club, found(club.reads.members.get(player)))
    given = key.encode(errors="replace")
    if not any(hmac.compare_digest(_key(token).encode(), given) for token in tokens):
        raise Refused("not_found")


def _tokens(club: Club, member: Member) -> list[Credential]:
    held = club.accounts.tokens(cast(SignedIn, member))
    return [token for token in held if token.label == TOKEN_LABEL]


def _key(token: Credential) -> str:
    return hmac.new(token.digest.encode(), b"calendar", "sha256").hexdigest()[:40]


def _event(visit: PageVisit, summary: TournamentSummary, site: str, now: int) -> Event:
    """It has no end, since nobody knows how long the hands will take."""
    cancelled, address = summary.status == "cancelled", f"{site}/tournaments/{summary.id}"
    game = gettext(visit.language, GAMES[summary.game])
    status = gettext(visit.language, STATUSES[summary.status])
    event = Event()
    event.add("uid", f"{summary.id}@sandayi")
    event.add("dtstamp", moment(now, UTC))
    event.add("dtstart", moment(summary.starts_at, UTC))
    # Some calendars show a cancelled event like any other.
    event.add("summary", f"[{status}] {summary.name}" if cancelled else summary.name)
    event.add("status", "CANCELLED" if cancelled else "CONFIRMED")
    event.add("description", f"{game} · {status}\n{address}")
    event.add("url", address)
    return event
