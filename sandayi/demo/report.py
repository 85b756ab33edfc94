"""What the demo prints."""

from functools import partial

from application.club import Club
from domain.players import player_id
from sandayi.console import print_table, progress
from sandayi.demo.cast import DIRECTOR, PLAYER
from sandayi.demo.story import hands_to_play, tell
from web.formats import number
from web.i18n import N_, Language, translate
from web.wording.hands import GAMES

_HEADINGS = (N_("Place"), N_("Player"), N_("Points"), N_("Rounds played"))


async def run_and_report(
    club: Club, players: int, seed: str, address: str | None, language: Language
) -> None:
    """Sign-in links are printed if the club will be served, at `address`."""
    say = partial(translate, language)
    with progress(say(N_("Playing hands")), hands_to_play(players)) as done:
        ids = await tell(club, players, seed, done)
    for id in ids:
        plan = club.tournaments.state(id).plan
        rows = [
            (
                row.place or 0,
                row.handle,
                number(row.score),
                len(row.rounds) - row.rounds.count(None),
            )
            for row in club.reads.standings.all(id)
        ]
        print_table(list(map(say, _HEADINGS)), rows, f"{plan.name} · {say(GAMES[plan.game])}")
        print()
    if address:
        for handle, label in (
            (DIRECTOR, N_("Sign in as the director:")),
            (PLAYER, N_("Sign in as a player:")),
        ):
            print(f"{say(label)}\n  {address}{await club.accounts.sign_in_link(player_id(handle))}")
