"""Signing up and in, and one's own account."""

from fastapi import Request
from msgspec import Struct

from domain.club import ClubSettings
from projections.roles import Member
from web.access import User, client_address
from web.structs import api_router
from web.visit import TheClub

router = api_router("accounts")
open_router = api_router("accounts")


class SignIn(Struct):
    name: str
    password: str


class SignUp(SignIn):
    """With `namesake`, a name that the club already has is given a number."""

    join_code: str
    namesake: bool = False


class LinkSecret(Struct):
    """The last part of the link's path."""

    secret: str


class SetUp(SignIn):
    """`secret` is the last part of the set-up link's path."""

    secret: str
    settings: ClubSettings


class Session(Struct):
    """Send `token` as `Authorization: Bearer …`."""

    token: str


class PasswordChange(Struct):
    """`current` is not needed in a session that a QR code opened."""

    password: str
    current: str = ""


class TokenLabel(Struct):
    label: str


class Token(TokenLabel):
    id: str
    created: int


class NewToken(Token):
    """`token` is given only this once."""

    token: str


@open_router.post("/set-up", status_code=201)
async def set_up(club: TheClub, body: SetUp) -> Session:
    """Makes the first administrator."""
    return Session(await club.accounts.set_up(body.secret, body.settings, body.name, body.password))


@open_router.post("/sign-up", status_code=201)
async def sign_up(club: TheClub, request: Request, body: SignUp) -> Session:
    details = (body.join_code, body.name, body.password, client_address(request), body.namesake)
    return Session(await club.accounts.sign_up(*details))


@open_router.post("/sign-in", status_code=201)
async def sign_in(club: TheClub, request: Request, body: SignIn) -> Session:
    return Session(await club.accounts.sign_in(body.name, body.password, client_address(request)))


@open_router.post("/enter", status_code=201)
def enter(club: TheClub, body: LinkSecret) -> Session:
    """Signs in with a QR code, or with the link from `sandayi admin-link`."""
    return Session(club.accounts.enter(body.secret))


@router.post("/sign-out", status_code=204)
def sign_out(club: TheClub, user: User) -> None:
    """Ends the session, or revokes the token, that this request carries."""
    club.accounts.sign_out(user)


@router.get("/account")
def account(user: User) -> Member:
    return Member(user.id, user.handle, user.role)


@router.put("/account/password", status_code=204)
async def change_password(
    club: TheClub, request: Request, user: User, body: PasswordChange
) -> None:
    """Also ends your other sessions and tokens."""
    await club.accounts.change_password(user, body.current, body.password, client_address(request))


@router.get("/account/tokens")
def tokens(club: TheClub, user: User) -> list[Token]:
    return [Token(token.label, token.id, token.created) for token in club.accounts.tokens(user)]


@router.post("/account/tokens", status_code=201)
def issue_token(club: TheClub, user: User, body: TokenLabel) -> NewToken:
    secret, token = club.accounts.issue_token(user, body.label)
    return NewToken(token.label, token.id, token.created, secret)


@router.delete("/account/tokens/{token}", status_code=204)
def revoke_token(club: TheClub, user: User, token: str) -> None:
    club.accounts.revoke_token(user, token)
