"""What every page inside a tournament is given."""

from typing import Any

from fastapi import Response

from tournaments.state import Tournament
from web.access import user_of
from web.tournaments.entry import own_entry
from web.tournaments.overview import tournament_view, version_of
from web.visit import PageVisit
from web.wording.tournaments import CANCEL_CAUSES

# A big field asks less often, so that all its phones together cost the server about the same.
SHORTEST_POLL = 3_000
POLL_FOR_EACH_PLAYER = 15


def tournament_page(
    visit: PageVisit, t: Tournament, template: str, status: int = 200, /, **context: Any
) -> Response:
    user, now = user_of(visit.request), visit.club.clock.now()
    return visit.page(
        f"tournaments/{template}.html",
        status,
        tournament=tournament_view(t, now),
        me=user.id if user else None,
        own=own_entry(visit.club, t, user.id if user else ""),
        now=now,
        version=version_of(visit.club, t.id),
        poll=max(SHORTEST_POLL, POLL_FOR_EACH_PLAYER * len(t.entrants)),
        cancel_causes=CANCEL_CAUSES,
        **context,
    )
