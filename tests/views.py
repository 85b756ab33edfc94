"""The read models' contents, for comparing."""

from sqlalchemy import select

from domain.games import GAMES
from projections.base import VIEWS


def contents(club):
    with club.databases.views.connect() as db:
        return {
            name: sorted(map(tuple, db.execute(select(table))), key=repr)
            for name, table in VIEWS.tables.items()
        }


def assert_equal_to_rebuild(club):
    club.follower.catch_up()
    followed = contents(club)
    club.follower.rebuild()
    assert contents(club) == followed


def open_hands(club):
    return [hand for some in club.reads.hands.in_log_order() for hand in some]


def assert_careers_match_the_ledger(club):
    """They are summed apart: one from the catalogue's cards, the other from the credits."""
    for game in GAMES:
        for rank in club.reads.ledger.ranks(game):
            career = club.reads.careers.of(rank.player, game)
            assert (career.overall.hands, career.overall.points) == (rank.hands, rank.points)
            assert (career.curve[-1].hands, career.curve[-1].total) == (rank.hands, rank.points)
