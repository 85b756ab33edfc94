"""A tournament's state after its secret is renewed, and once the players have cut again."""

from msgspec.structs import replace

from tournaments.dealing import pooled_words
from tournaments.events import SecretRenewed
from tournaments.evolve_round import change_round
from tournaments.state import Renewal, Round, Table, Tournament


def renewed(t: Tournament, event: SecretRenewed) -> Tournament:
    # A hall's boards are on its tables already, and their slips may have to be entered again.
    boards = t.rounds[-1].terms.hands if t.rounds else 0
    if (live := t.live_round) and live.terms.duplicate and not live.in_hall:
        boards = max(table.boards_done for table in live.tables)
        tables = tuple(_skipping(live, table, boards) for table in live.tables)
        t = change_round(t, tables=tables)
    renewal = Renewal(event.secret, event.backup_at, event.at, len(t.rounds), boards)
    return replace(t, renewals=(*t.renewals, renewal), yet_to_cut=frozenset(t.entrants))


def cut_by(t: Tournament, player: str) -> Tournament:
    return replace(t, yet_to_cut=t.yet_to_cut - {player}) if t.yet_to_cut else t


def cutting_ended(t: Tournament) -> Tournament:
    if t.yet_to_cut is None:
        return t
    words = pooled_words(t, t.rounds[-1].drawn if t.rounds else ())
    renewals = (*t.renewals[:-1], replace(t.renewals[-1], words=words))
    return replace(t, renewals=renewals, yet_to_cut=None)


def _skipping(live: Round, table: Table, boards: int) -> Table:
    if not live.deals_more(table):
        return table
    skipped = (*table.skipped, *range(table.boards_done + 1, boards + 1))
    return replace(table, boards_done=boards, skipped=skipped)
