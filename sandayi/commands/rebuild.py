from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Lang, data_folder
from web.i18n import N_, translate


def rebuild(
    data: Data = None, database_url: DatabaseUrl = None, lang: Lang = LOCALE_LANGUAGE
) -> None:
    """Rebuild totals, titles, histories and standings from the events."""
    from sandayi.wiring import open_club

    with open_club(data_folder(data), database_url, catch_up=False) as club:
        club.follower.rebuild()
    print(translate(lang, N_("Totals, titles, histories and standings were rebuilt from the log.")))
