"""The one socket for live play."""

from fastapi import APIRouter, WebSocket

from web.access import MaybeUser
from web.language import language_of
from web.live.client import Client
from web.live.session import Session
from web.live.switchboard import Switchboard
from web.visit import TheClub

router = APIRouter()


@router.websocket("/api/live")
async def live(socket: WebSocket, club: TheClub, user: MaybeUser, table: str | None = None) -> None:
    site = socket.app.state
    if not hasattr(site, "switchboard"):
        site.switchboard = Switchboard(club)
    await socket.accept()
    client = Client(socket, user, language_of(socket), club.clock)
    await Session(club, site.switchboard, client).run(table)
