"""When the club's host was last awake. The log cannot say: it is silent while nothing happens."""

from sqlalchemy import BigInteger, Column, Engine, MetaData, Table, inspect, select

from application.databases import reading, writing

last_awake = Table("last_awake", MetaData(), Column("at", BigInteger, nullable=False))


class Heartbeat:
    """It is kept in the database, since the next host may be another machine. Calls block."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def last(self) -> int | None:
        with reading(self._engine) as db:
            return db.scalar(select(last_awake)) if inspect(db).has_table(last_awake.name) else None

    def beat(self, now: int) -> None:
        with writing(self._engine) as db:
            db.execute(last_awake.delete())
            db.execute(last_awake.insert().values(at=now))
