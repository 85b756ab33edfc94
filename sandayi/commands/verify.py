from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec.structs import asdict
from typer import Argument, Exit

from domain.errors import Problem
from sandayi.console import FAULT_FOUND, print_json, progress
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Json, Lang, data_folder
from web.i18n import N_, Language, translate
from web.wording import explain
lazy from application.audit.bundles import BundleReport, verify_bundle
lazy from application.audit.verify import Report, verify_store
lazy from sandayi.receipt_lines import plain, print_lines

_STORE_SOUND = N_(
    "Nothing is wrong. Events: %(events)s. Seals: %(seals)s. Hands judged again: %(hands)s. "
    "Deals recomputed: %(deals_recomputed)s. Tournaments: %(tournaments)s. "
    "Rows of totals and standings compared: %(view_rows)s."
)
_BUNDLE_SOUND = N_(
    "Nothing is wrong. Hands judged again: %(hands)s. Deals recomputed: %(deals_recomputed)s. "
    "Rulings: %(rulings)s. The standings are those that were signed."
)
_FAULT = N_("FAULT: %(message)s")
_FAULT_AT = N_("FAULT, found at event %(event)s of the log: %(message)s")
_SIGNER = N_("Signed by the key with fingerprint %(fingerprint)s.")
_COMPARE = N_("Anyone can make a key, so compare this fingerprint with the club's own.")


def verify(
    bundle: Annotated[
        Path | None, Argument(help="A tournament bundle to check instead; it needs no store.")
    ] = None,
    data: Data = None,
    database_url: DatabaseUrl = None,
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Audit the club's whole record, or a tournament bundle. Exits 1 if anything was changed."""
    report: Report | BundleReport
    if bundle:
        report = verify_bundle(bundle)
    else:
        with progress(translate(lang, N_("Checking events"))) as show:
            report = verify_store(data_folder(data), database_url, show)
    fields = asdict(report)
    worded: dict[str, Any] = {
        name: [_worded(problem, lang) for problem in fields[name]]
        for name in ("faults", "notices")
        if name in fields
    }
    if json:
        print_json({"ok": not report.faults, **fields, **worded})
    else:
        _print(fields | worded, lang)
    if report.faults:
        raise Exit(FAULT_FOUND)


def _worded(problem: Problem, lang: Language) -> dict[str, Any]:
    return {"code": problem.code, "message": explain(problem, lang), **problem.parameters}


def _print(report: dict[str, Any], lang: Language) -> None:
    say = partial(translate, lang)
    for fault in report["faults"]:
        print(say(_FAULT_AT if "event" in fault else _FAULT, **fault))
    for notice in report.get("notices", ()):
        print(say(N_("Note: %(message)s"), message=plain(notice["message"])))
    if report["faults"]:
        return
    if receipt := report.get("receipt"):
        print_lines(receipt, receipt.lines, lang)
    print(say(_BUNDLE_SOUND if receipt else _STORE_SOUND, **report))
    print(say(_SIGNER, **report))
    if receipt:
        print(say(_COMPARE))
