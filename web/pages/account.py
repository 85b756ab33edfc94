"""One's own account: the password and API tokens."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from application.accounts.service import SignedIn
from domain.errors import Problem
from web.access import User, client_address
from web.forms import Text, form_page
from web.visit import PageVisit, TheClub, Visit, see_other
from web.wording.accounts import ROLES

router = APIRouter(prefix="/account")


@router.get("")
def account_page(visit: Visit, user: User, saved: bool = False) -> Response:
    return _account(visit, user, None, saved)


@router.post("")
async def change_password(
    visit: Visit, user: User, current: Text = "", password: Text = ""
) -> Response:
    address = client_address(visit.request)
    try:
        await visit.club.accounts.change_password(user, current, password, address)
    except Problem as problem:
        return await run_in_threadpool(_account, visit, user, problem, False)
    return see_other("/account?saved=true")


@router.get("/tokens")
def tokens_page(visit: Visit, user: User) -> Response:
    return _tokens(visit, user)


@router.post("/tokens")
def issue_token(visit: Visit, user: User, label: Text = "") -> Response:
    try:
        secret, _ = visit.club.accounts.issue_token(user, label)
    except Problem as problem:
        return _tokens(visit, user, problem)
    return _tokens(visit, user, secret=secret)


@router.post("/tokens/{token}/revoke")
def revoke_token(club: TheClub, user: User, token: str) -> Response:
    club.accounts.revoke_token(user, token)
    return see_other("/account/tokens")


def _account(visit: PageVisit, user: SignedIn, problem: Problem | None, saved: bool) -> Response:
    return form_page(
        visit,
        "accounts/account.html",
        problem,
        roles=ROLES,
        saved=saved,
        has_password=visit.club.accounts.has_password(user),
        needs_current=visit.club.accounts.needs_current_password(user),
    )


def _tokens(
    visit: PageVisit, user: SignedIn, problem: Problem | None = None, secret: str | None = None
) -> Response:
    tokens = visit.club.accounts.tokens(user)
    return form_page(visit, "accounts/tokens.html", problem, tokens=tokens, secret=secret)
