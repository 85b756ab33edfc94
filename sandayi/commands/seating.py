from functools import partial
from typing import Annotated

from typer import Option

from sandayi.console import print_json, print_table
from sandayi.options import LOCALE_LANGUAGE, Json, Lang
from tournaments.seating import MAX_PLAYERS, MAX_ROUNDS, fixed_schedule, meetings
from web.i18n import N_, translate


def seating(
    players: Annotated[int, Option(min=4, max=MAX_PLAYERS, help="How many play.")],
    rounds: Annotated[int, Option(min=1, max=MAX_ROUNDS, help="How many rounds.")],
    json: Json = False,
    lang: Lang = LOCALE_LANGUAGE,
) -> None:
    """Print a fixed schedule in which players meet again as seldom as can be."""
    schedule = [
        [[player + 1 for player in table] for table in tables]
        for tables in fixed_schedule(players, rounds)
    ]
    if json:
        print_json(schedule)
        return
    say = partial(translate, lang)
    headings = [say(N_("Table")), *(say(N_("Seat %(seat)s"), seat=seat) for seat in range(4))]
    for number, tables in enumerate(schedule, 1):
        rows = [[place, *table] for place, table in enumerate(tables, 1)]
        print_table(headings, rows, say(N_("Round %(number)s"), number=number))
        if byes := sorted(set(range(1, players + 1)).difference(*tables)):
            print(say(N_("Sitting out: %(players)s"), players=", ".join(map(str, byes))))
        print()
    repeated = sum(times > 1 for times in meetings(schedule).values())
    print(say(N_("Pairs who meet more than once: %(count)s"), count=repeated))
