"""What a backup takes from outside the log: password hashes and contact details.

Sessions, codes and tokens stay behind, since any of them may be revoked after the backup.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, select

from application.accounts.credentials import ACCOUNTS, Kind, credentials
from application.roster.contacts import contacts
from domain.receipts import LATEST_TIME

AT_ONCE = 500

Text = Annotated[str, Meta(pattern=r"^[^\x00]*$")]  # PostgreSQL stores no NUL.


class Password(Struct, frozen=True, tag="password"):
    id: Text
    player: Text
    digest: Text
    created: Annotated[int, Meta(ge=0, le=LATEST_TIME)]
    made_with: Kind | None
    code: Text | None
    from_director: bool


class Contact(Struct, frozen=True, tag="contact"):
    player: Text
    phone: Text
    number: Text


Detail = Password | Contact


def people_in(db: Connection) -> Iterator[Detail]:
    passwords = select(*(credentials.c[name] for name in Password.__struct_fields__))
    passwords = passwords.where(credentials.c.kind == "password").order_by(credentials.c.id)
    for kind, query in ((Password, passwords), (Contact, select(contacts).order_by("player"))):
        yield from (kind(*row) for row in db.execute(query.execution_options(yield_per=AT_ONCE)))


def replace_people(db: Connection, people: Iterable[Detail]) -> None:
    """Ends every other way in, the join code too: a club that has none makes a new one."""
    for table in ACCOUNTS.sorted_tables:
        db.execute(table.delete())
    people = iter(people)
    while some := list(islice(people, AT_ONCE)):
        if rows := [asdict(one) for one in some if isinstance(one, Password)]:
            db.execute(credentials.insert().values(kind="password", label=""), rows)
        if rows := [asdict(one) for one in some if isinstance(one, Contact)]:
            db.execute(contacts.insert(), rows)
