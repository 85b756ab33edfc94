"""Receipts, deals and bundles."""

from fastapi import Response
from fastapi.responses import StreamingResponse

from application.audit import receipts
from application.audit.bundles import write_bundle
from application.audit.deals import DealAccount, deal_account, has_bundle
from application.audit.receipts import ReceiptCheck
from application.audit.seals import ClubKey, keys_of
from domain.errors import Refused
from domain.receipts import Receipt
from web.structs import api_router, gives
from web.visit import TheClub

router = api_router("audit")


@router.get("/keys")
def list_keys(club: TheClub) -> list[ClubKey]:
    """The club's public signing keys. The last is the one in use."""
    return keys_of(club.sealer.log)


@router.get("/hands/{id}/receipt")
def get_hand_receipt(club: TheClub, id: str) -> Receipt:
    return receipts.hand_receipt(club, id)


@router.get("/tournaments/{id}/receipt")
def get_standings_receipt(club: TheClub, id: str) -> Receipt:
    """For the standings as they are now."""
    return receipts.standings_receipt(club, id)


@router.get("/receipts/{code}")
def check_code(club: TheClub, code: str) -> ReceiptCheck:
    """Any `finding` but `confirmed` is bad news. A mistyped code is refused instead."""
    return receipts.check_code(club.sealer.log, code)


@router.post("/receipts/check")
def check_receipt(club: TheClub, receipt: Receipt) -> ReceiptCheck:
    """Nothing is stored."""
    return receipts.check_receipt(club.sealer.log, receipt)


@router.get("/hands/{id}/deal")
def get_deal(club: TheClub, id: str) -> DealAccount | None:
    """The deal, recomputed from its proof. Null for a hand that the server did not deal."""
    return deal_account(club, club.history(id))


@router.get("/tournaments/{id}/bundle", **gives("application/gzip"))
def download_bundle(club: TheClub, id: str) -> Response:
    """The file for `sandayi verify BUNDLE`, from the end of play on."""
    if not has_bundle(club.tournaments.state(id)):
        raise Refused("no_bundle_yet")
    return StreamingResponse(
        write_bundle(club.sealer.log, receipts.standings_receipt(club, id)),
        media_type="application/gzip",
        headers={"content-disposition": f'attachment; filename="{id}.sandayi.gz"'},
    )
