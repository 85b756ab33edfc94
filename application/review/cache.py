"""Finished reviews. They are no fold of the log, and may be deleted at any time."""

import msgspec
from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text, select

from application.databases import Databases, writing
from domain.anshan.review import SOLVER_VERSION, Review
from projections.base import put, unavailable_on_error

reviews = Table(
    "review_cache",
    MetaData(),
    Column("last_hash", LargeBinary, primary_key=True),
    Column("solver", Integer, primary_key=True),
    Column("review", Text, nullable=False),
)


class ReviewCache:
    """Keyed by the hash of a hand's last event, which stands for the whole hand. Calls block."""

    def __init__(self, databases: Databases) -> None:
        self._views = databases.views
        with databases.setting_up(), writing(self._views) as db:
            reviews.create(db, checkfirst=True)
            db.execute(reviews.delete().where(reviews.c.solver != SOLVER_VERSION))

    def get(self, last_hash: bytes) -> Review | None:
        query = select(reviews.c.review).filter_by(last_hash=last_hash, solver=SOLVER_VERSION)
        with unavailable_on_error(), self._views.connect() as db:
            found = db.scalar(query)
        return None if found is None else msgspec.json.decode(found, type=Review)

    def keep(self, last_hash: bytes, review: Review) -> None:
        text = msgspec.json.encode(review).decode()
        with unavailable_on_error(), writing(self._views) as db:
            put(db, reviews, [{"last_hash": last_hash, "solver": SOLVER_VERSION, "review": text}])
