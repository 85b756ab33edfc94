"""Receipts and checking them, a deal recomputed, and a tournament's proofs."""

from typing import Annotated

from fastapi import APIRouter, File, Response
from msgspec.structs import replace

from application.audit import receipts
from application.audit.deals import deal_account, has_bundle
from application.audit.receipts import ReceiptCheck
from application.audit.seals import keys_of
from domain.errors import Malformed, Problem
from domain.receipts import Receipt, read_code, read_receipt
from domain.seals import fingerprint
from web.forms import form_page
from web.links import link_to
from web.listings import handles_by_seat
from web.tournaments.overview import new_secrets
from web.visit import PageVisit, Visit, see_other
from web.wording import receipts as words

router = APIRouter()


@router.get("/hands/{id}/receipt")
def hand_receipt(visit: Visit, id: str) -> Response:
    return _receipt_page(visit, receipts.hand_receipt(visit.club, id))


@router.get("/tournaments/{id}/receipt")
def standings_receipt(visit: Visit, id: str) -> Response:
    return _receipt_page(visit, receipts.standings_receipt(visit.club, id))


@router.get("/receipts")
def check_form(visit: Visit, code: str | None = None) -> Response:
    if code is None:
        return _form(visit)
    try:
        return see_other(f"/receipts/{read_code(code)[0]}")
    except Malformed as problem:
        return _form(visit, problem, code)


@router.get("/receipts/{code}")
def check_code(visit: Visit, code: str) -> Response:
    try:
        return _finding_page(visit, receipts.check_code(visit.club.sealer.log, code))
    except Malformed as problem:
        return _form(visit, problem, code)


@router.post("/receipts")
def check_file(visit: Visit, file: Annotated[bytes, File()] = b"") -> Response:
    try:
        check = receipts.check_receipt(visit.club.sealer.log, read_receipt(file))
    except Malformed as problem:
        return _form(visit, problem)
    return _finding_page(visit, check)


@router.get("/hands/{id}/deal")
def deal(visit: Visit, id: str) -> Response:
    history = visit.club.history(id)
    # The words and the cards went by the seats at the deal, whoever was later found in them.
    dealt_to = (history.paper.entered if history.paper else history.deal).players
    names = handles_by_seat(visit.club, replace(history.summary, players=dealt_to))
    account = deal_account(visit.club, history)
    return visit.page("audit/deal.html", hand=history.summary, names=names, deal=account)


@router.get("/tournaments/{id}/proof")
def proof(visit: Visit, id: str) -> Response:
    t = visit.club.tournaments.state(id)
    return visit.page(
        "audit/proof.html",
        id=t.id,
        name=t.plan.name,
        commitment=t.commitment,
        secret=t.revealed_secret,
        new_secrets=new_secrets(t),
        has_standings=bool(t.rounds),
        has_bundle=has_bundle(t),
        keys=keys_of(visit.club.sealer.log),
    )


def _form(visit: PageVisit, problem: Problem | None = None, code: str = "") -> Response:
    keys = keys_of(visit.club.sealer.log)
    return form_page(visit, "audit/check.html", problem, code=code[:100], keys=keys)


def _receipt_page(visit: PageVisit, receipt: Receipt) -> Response:
    link = link_to(visit.request, f"/receipts/{receipt.code}")
    signer = fingerprint(receipt.key)
    return visit.page("audit/receipt.html", receipt=receipt, link=link, signer=signer, words=words)


def _finding_page(visit: PageVisit, check: ReceiptCheck) -> Response:
    key = check.receipt.key if check.receipt else ""
    signer = fingerprint(key) if key else None
    return visit.page("audit/finding.html", check=check, signer=signer, words=words)
