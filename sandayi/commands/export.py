from sandayi.console import note, print_json
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Lang, data_folder
from web.i18n import N_, translate
lazy from application.records.exporting import exported_records
lazy from sandayi.wiring import open_club


def export(
    data: Data = None, database_url: DatabaseUrl = None, lang: Lang = LOCALE_LANGUAGE
) -> None:
    """Print every open hand as JSON Lines, with its result."""
    count = 0
    with open_club(data_folder(data), database_url) as club:
        for record in exported_records(club):
            print_json(record)
            count += 1
    if not count:
        note(translate(lang, N_("The club has no hands to export.")))
