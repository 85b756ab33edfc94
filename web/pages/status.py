"""How the server is doing."""

from fastapi import APIRouter, Response

from web.access import Administrator
from web.status import status_of
from web.visit import Visit

router = APIRouter()


@router.get("/status")
def status_page(visit: Visit, _: Administrator) -> Response:
    return visit.page("status.html", health=status_of(visit.request, visit.club))
