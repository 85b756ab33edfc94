from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Lang, data_folder
from web.i18n import N_, translate
lazy from application.databases import discard_damaged_views
lazy from sandayi.wiring import open_club


def rebuild(
    data: Data = None, database_url: DatabaseUrl = None, lang: Lang = LOCALE_LANGUAGE
) -> None:
    """Rebuild totals, titles, histories and standings from the events."""
    folder = data_folder(data)
    if not database_url:
        discard_damaged_views(folder)
    with open_club(folder, database_url, catch_up=False) as club:
        club.follower.rebuild()
    print(translate(lang, N_("Totals, titles, histories and standings were rebuilt from the log.")))
