"""Phone numbers and club numbers, in an ordinary table that can be erased. Calls block."""

from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import Column, Engine, Table, Text, func, select

from application.accounts.credentials import ACCOUNTS
from application.accounts.scrubbing import scrub
from application.databases import reading, writing
from projections.base import put

contacts = Table(
    "account_contacts",
    ACCOUNTS,
    Column("player", Text, primary_key=True),
    Column("phone", Text, nullable=False, default=""),
    Column("number", Text, nullable=False, default=""),
)


class Contact(Struct, frozen=True):
    phone: str = ""
    number: str = ""


NO_CONTACT = Contact()


class Contacts:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def of(self, players: Iterable[str] | None = None) -> dict[str, Contact]:
        """Everyone's, if no players are named."""
        query = select(contacts)
        if players is not None:
            query = query.where(contacts.c.player.in_(list(players)))
        with reading(self._engine) as db:
            return {player: Contact(*details) for player, *details in db.execute(query)}

    def fingerprint(self) -> int:
        """Changes with any contact, whichever process changed it, and is quick to ask for."""
        everything = select(*(func.aggregate_strings(column, "\x1f") for column in contacts.c))
        with reading(self._engine) as db:
            return hash(tuple(db.execute(everything).one()))

    def save(self, given: dict[str, Contact]) -> None:
        """An empty field leaves what is stored."""
        with writing(self._engine) as db:
            for field in Contact.__struct_fields__:
                values = ((player, getattr(one, field)) for player, one in given.items())
                put(db, contacts, [{"player": p, field: value} for p, value in values if value])

    def erase(self, player: str) -> None:
        with writing(self._engine) as db:
            db.execute(contacts.delete().where(contacts.c.player == player))
        scrub(self._engine, contacts.name)
