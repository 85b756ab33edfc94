from functools import partial
from typing import Annotated

from typer import Option

from domain.games import GAMES, game_named
from domain.notation import excerpt
from sandayi.console import note, print_json, print_table
from sandayi.options import LOCALE_LANGUAGE, Data, DatabaseUrl, Json, Lang, data_folder
from web.i18n import N_, translate
from web.wording.hands import TITLES
lazy from sandayi.wiring import open_club

_HEADINGS = (N_("Place"), N_("Player"), N_("Points"), N_("Hands"), N_("Title"))


def ranks(
    game: Annotated[str, Option(metavar="|".join(GAMES), help="Whose totals to list.")],
    data: Data = None,
    database_url: DatabaseUrl = None,
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """List everyone with a rated hand of the game, best first, with their titles."""
    game_id = game_named(excerpt(game)).id
    with open_club(data_folder(data), database_url) as club:
        ranking = club.reads.ledger.ranks(game_id)
    say = partial(translate, lang)
    if json:
        print_json([{"player": r.handle, "points": r.points, "title": r.title} for r in ranking])
    elif ranking:
        print_table(
            list(map(say, _HEADINGS)),
            [(r.place, r.handle, r.points, r.hands, say(TITLES[r.title])) for r in ranking],
        )
    else:
        note(say(N_("Nobody has a rated hand of this game yet.")))
