"""Who is asking, and what they may do. A handler names who it is for by a parameter's type:

    def void_hand(director: Director, ...)

A template has `current_user()`, which is None for a visitor.
"""

from typing import Annotated
from urllib.parse import quote, urlencode, urlsplit

from fastapi import Depends, HTTPException, Request, Response, WebSocketException, status
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer
from jinja2 import pass_context
from jinja2.runtime import Context

from application.accounts.credentials import LIFETIMES
from application.accounts.service import SignedIn
from application.club import Club
from domain.errors import Refused
from web.errors import ERROR_HANDLERS
from web.templating import environment
from web.visit import TheClub, see_other

COOKIE = "sandayi_session"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class _Bearer(HTTPBearer):
    """Describes tokens in OpenAPI. FastAPI's own cannot be a dependency of a WebSocket."""

    async def __call__(self) -> None:  # type: ignore[override]
        return None


class _SignInFirst(Exception):
    pass


def identify(connection: HTTPConnection) -> SignedIn | None:
    """Blocks. A socket calls it again to learn whether its user has since been signed out."""
    club: Club = connection.app.state.club
    if token := _token(connection):
        return club.accounts.identify(token, "token", "session")
    cookie = connection.cookies.get(COOKIE)
    return club.accounts.identify(cookie, "session") if cookie else None


def user_of(connection: HTTPConnection) -> SignedIn | None:
    if "user" not in connection.scope:
        connection.scope["user"] = identify(connection)
    user: SignedIn | None = connection.scope["user"]
    return user


MaybeUser = Annotated[SignedIn | None, Depends(user_of)]


async def same_site(connection: HTTPConnection) -> None:
    """Refuses a write or a socket that a page of another site started."""
    if connection.scope.get("method") in SAFE_METHODS:
        return
    headers = connection.headers
    # Browsers send Sec-Fetch-Site only over HTTPS and to localhost.
    if site := headers.get("sec-fetch-site"):
        trusted = site in ("same-origin", "none")
    elif source := headers.get("origin") or headers.get("referer"):
        trusted = _host_in(source) == headers.get("host", "").lower() != ""
    else:
        trusted = COOKIE not in connection.cookies  # A script, with nothing to be tricked out of.
    if not trusted:
        raise _refusal(connection, Refused("cross_site"))


_bearer = _Bearer(scheme_name="token", description="An API token, from the account page.")


def may_read(
    connection: HTTPConnection,
    club: TheClub,
    _described: Annotated[None, Depends(_bearer)],
    user: MaybeUser,
) -> None:
    """Guards every `router`. A bad token is refused even where a visitor would be let in."""
    if user is None and (_token(connection) or not club.reads.settings.get().public):
        raise _not_signed_in(connection)


async def _user(connection: HTTPConnection, user: MaybeUser) -> SignedIn:
    if user is None:
        raise _not_signed_in(connection)
    return user


User = Annotated[SignedIn, Depends(_user)]


async def _director(connection: HTTPConnection, user: User) -> SignedIn:
    if not user.directs:
        raise _refusal(connection, Refused("forbidden"))
    return user


async def _administrator(connection: HTTPConnection, user: User) -> SignedIn:
    if not user.administers:
        raise _refusal(connection, Refused("forbidden"))
    return user


Director = Annotated[SignedIn, Depends(_director)]
Administrator = Annotated[SignedIn, Depends(_administrator)]


def client_address(request: Request) -> str:
    return request.client.host if request.client else ""


def signed_in(request: Request, session: str, destination: str = "/") -> Response:
    response = see_other(local_path(destination))
    # Lax, so that a link tapped in a chat opens signed in.
    response.set_cookie(
        COOKIE,
        session,
        max_age=LIFETIMES["session"] // 1000,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return response


def local_path(wanted: str) -> str:
    """`wanted` if no browser could take it for another site's address, else the home page."""
    local = wanted.startswith("/") and not wanted.startswith("//") and "\\" not in wanted
    return wanted if local and wanted.isprintable() and len(wanted) <= 2_000 else "/"


def _token(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _host_in(address: str) -> str:
    try:
        return urlsplit(address).netloc.lower()
    except ValueError:
        return ""


def _refusal(connection: HTTPConnection, refusal: Exception) -> Exception:
    is_socket = connection.scope["type"] == "websocket"
    return WebSocketException(status.WS_1008_POLICY_VIOLATION) if is_socket else refusal


def _not_signed_in(connection: HTTPConnection) -> Exception:
    if connection.url.path.startswith("/api/"):
        return _refusal(connection, HTTPException(401, headers={"www-authenticate": "Bearer"}))
    return _refusal(connection, _SignInFirst())


def _to_sign_in(request: Request, _error: _SignInFirst) -> Response:
    if request.method != "GET":
        return see_other("/sign-in")
    query = f"?{request.url.query}" if request.url.query else ""
    return see_other("/sign-in?" + urlencode({"next": quote(request.scope["path"]) + query}))


@pass_context
def _current_user(context: Context) -> SignedIn | None:
    return user_of(context["visit"].request)


environment.globals["current_user"] = _current_user
ERROR_HANDLERS[_SignInFirst] = _to_sign_in
