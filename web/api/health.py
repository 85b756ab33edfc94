"""For load balancers and monitors. They need no sign-in, and tell nothing of the club."""

from typing import Literal

from msgspec import Struct

from domain.errors import Refused
from web.structs import api_router
from web.visit import TheClub

open_router = api_router("health")


class Health(Struct, frozen=True):
    """A server that is `cut_off` was the host, and cannot tell whether it still is."""

    post: Literal["host", "standby", "cut_off"]


@open_router.get("/health")
def health(club: TheClub) -> Health:
    """200 if this server can read the log, and so answer pages and the API. Otherwise 503."""
    club.store.end()
    return Health(club.post.held)


@open_router.get("/health/host")
async def host_health(club: TheClub) -> Health:
    """200 on the one server that takes sockets, and 503 on the others."""
    if not club.hosting:
        raise Refused("not_host")
    return Health("host")
