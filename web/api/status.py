"""How the server is doing."""

from fastapi import Request

from web.access import Administrator
from web.status import Status, status_of
from web.structs import api_router
from web.visit import TheClub

router = api_router("health")


@router.get("/status")
def status(club: TheClub, request: Request, _: Administrator) -> Status:
    """For administrators. It is always the host's. All is well if `troubles` is empty."""
    return status_of(request, club)
