from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from sandayi.console import FAULT_FOUND, print_json
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Json, Lang, data_folder
from web.i18n import translate
lazy from application.audit import receipts
lazy from application.audit.rows import RawLog
lazy from application.databases import Databases
lazy from application.log.backend import require_club
lazy from domain.receipts import LARGEST_RECEIPT, read_receipt
lazy from sandayi.receipt_lines import plain, print_lines
lazy from web.formats import time_text
lazy from web.wording.receipts import FINDINGS, GAP, LATER, NOW


def check_receipt(
    receipt: Annotated[
        str, Argument(metavar="RECEIPT", help="A receipt's file, its code or its QR code's link.")
    ],
    data: Data = None,
    database_url: DatabaseUrl = None,
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Check a receipt against the club's whole log. Exits 1 unless the log confirms it."""
    kept = None
    if "://" not in receipt and (Path(receipt).suffix or Path(receipt).exists()):
        with Path(receipt).open("rb") as file:
            kept = read_receipt(file.read(LARGEST_RECEIPT + 1))
    folder = data_folder(data)
    require_club(folder, database_url)
    with closing(Databases(folder, database_url)) as databases, closing(RawLog(databases)) as log:
        if kept:
            check = receipts.check_receipt(log, kept, whole_log=True)
        else:
            check = receipts.check_code(log, receipt.rpartition("/")[2], whole_log=True)
    if json:
        print_json(check)
    else:
        print(*(translate(lang, text) for text in FINDINGS[check.finding]), sep="\n")
        when = partial(
            time_text, style="when", zone=datetime.now().astimezone().tzinfo or UTC, language=lang
        )
        for gap in check.gaps:
            print(translate(lang, GAP, backup=when(gap.backup_at), restore=when(gap.restored_at)))
        if check.receipt:
            print_lines(check.receipt, check.receipt.lines, lang)
        for change in check.later:
            print(f"{translate(lang, LATER[change.kind])}: {plain(change.reason)}")
        if check.receipt and check.now:
            print(translate(lang, NOW))
            print_lines(check.receipt, check.now, lang)
    if check.finding != "confirmed":
        raise Exit(FAULT_FOUND)
