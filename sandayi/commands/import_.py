from contextlib import closing
from typing import BinaryIO

from typer import Exit

from application.records.reader import read_file
from domain.errors import Malformed, Problem
from sandayi.console import FAULT_FOUND, UNUSABLE, note, open_input, print_json, progress
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Json, Lang, RecordFile, data_folder
from web.i18n import N_, Language, translate
from web.wording.records import NO_RECORDS, explain_at
lazy from application.club import Club
lazy from application.records.checking import Spool, check
lazy from application.records.importing import Importer
lazy from sandayi.wiring import open_club

MOST_LISTED = 100

_NOTHING_STORED = N_("Nothing was stored. Bad records: %(bad)s of %(all)s.")
_MORE_BAD = N_("Only the first %(listed)s are listed; “sandayi score” judges every record.")
_CLASH = N_("Record %(number)s was skipped: a hand with other cards or players already has its id.")
_DONE = N_("Hands imported: %(imported)s. Already stored: %(skipped)s. New players: %(players)s.")


def import_(
    file: RecordFile,
    data: Data = None,
    database_url: DatabaseUrl = None,
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Store a file's hands, if every one is legal and finished. Skips those already stored."""
    with (
        open_input(file) as opened,
        open_club(data_folder(data), database_url) as club,
        closing(Spool(club.databases.folder)) as spool,
    ):
        _check_all(opened, club, spool, lang)
        counts = _store_all(club, spool, lang)
    if json:
        print_json(counts)
    else:
        print(translate(lang, _DONE, **counts))


def _check_all(file: BinaryIO, club: Club, spool: Spool, lang: Language) -> None:
    zone = club.reads.settings.get().zone
    seen = bad = status = 0
    with progress(translate(lang, N_("Checking records"))) as show:
        for place, record in read_file(file):
            show(seen := place.number)
            try:
                if isinstance(record, Malformed):
                    raise record
                hand = check(place.number, record, zone)
                if not bad:
                    spool.add(hand)
            except Problem as problem:
                bad += 1
                status = max(status, UNUSABLE if isinstance(problem, Malformed) else FAULT_FOUND)
                if bad <= MOST_LISTED:
                    note(explain_at(problem, place, lang))
    if bad > MOST_LISTED:
        note(translate(lang, _MORE_BAD, listed=MOST_LISTED))
    if bad:
        note(translate(lang, _NOTHING_STORED, bad=bad, all=seen))
        raise Exit(status)
    if not seen:
        note(translate(lang, NO_RECORDS))


def _store_all(club: Club, spool: Spool, lang: Language) -> dict[str, int]:
    with (
        closing(Importer(club)) as importer,
        progress(translate(lang, N_("Storing hands")), spool.count) as show,
    ):
        for batch in spool.batches():
            for number in importer.store(batch):
                note(translate(lang, _CLASH, number=number))
            show(importer.hands_added + importer.skipped)
        club.follower.catch_up()
    return {
        "imported": importer.hands_added,
        "skipped": importer.skipped,
        "players": importer.players_added,
    }
