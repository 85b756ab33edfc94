"""What a handler is given: the club, the reader's language, and the way to answer with a page.

@router.get("/things")
def things(visit: Visit, page: PageNumber = 1) -> Response:
    return visit.page("things.html", things=visit.club.reads.things.recent(page))
"""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse, RedirectResponse

from application.club import Club
from domain.club import ClubSettings
from domain.errors import Refused
from projections.base import LAST_PAGE
from web.i18n import Language, translate
from web.language import CHOICE, chosen_in_address, language_of
from web.templating import Reader, render

A_YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class PageVisit:
    request: Request
    club: Club
    settings: ClubSettings
    language: Language

    def say(self, text: str, /, **parameters: object) -> str:
        return translate(self.language, text, **parameters)

    def page(self, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
        """The template also gets this `visit`."""
        reader = Reader(self.language, self.settings.zone, self.request.url)
        response = HTMLResponse(render(template, reader, {"visit": self, **context}), status)
        if chosen_in_address(self.request):
            response.set_cookie(CHOICE, self.language, max_age=A_YEAR, httponly=True)
        return response


async def club_of(connection: HTTPConnection) -> Club:
    club: Club = connection.app.state.club
    return club


def visit_of(request: Request) -> PageVisit:
    club: Club = request.app.state.club
    return PageVisit(request, club, club.reads.settings.get(), language_of(request))


def found[T](thing: T | None) -> T:
    if thing is None:
        raise Refused("not_found")
    return thing


def see_other(path: str) -> RedirectResponse:
    """The answer to a form that was accepted."""
    return RedirectResponse(path, 303)


Visit = Annotated[PageVisit, Depends(visit_of)]
TheClub = Annotated[Club, Depends(club_of)]
# Goes with `projections.base.Page`, which the API returns as it is and `ui.pager` draws.
PageNumber = Annotated[int, Query(ge=1, le=LAST_PAGE, description="Counted from 1.")]
