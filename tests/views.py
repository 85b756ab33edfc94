"""The read models' contents, for comparing."""

from sqlalchemy import select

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
