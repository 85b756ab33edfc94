"""Everything that proves who someone is, in ordinary tables that can be erased. Calls block."""

import secrets
from collections.abc import Iterable
from contextlib import AbstractContextManager
from hashlib import sha256
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Engine,
    MetaData,
    Table,
    Text,
    select,
)

from application.accounts.scrubbing import scrub
from application.clock import Clock
from application.databases import AdvisoryLock, reading, writing
from domain.errors import Refused

# A `code` is a player's QR code. A `link` signs in once; `set_up` makes the first administrator.
Kind = Literal["password", "code", "link", "set_up", "session", "token"]

DAY = 24 * 60 * 60 * 1000
LIFETIMES: dict[Kind, int] = {"session": 180 * DAY, "link": DAY, "set_up": DAY}
MOST_SESSIONS = 20
MOST_TOKENS = 20
JOIN_CODE_LENGTH = 8
_JOIN_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None that looks like another.

ACCOUNTS = MetaData()
credentials = Table(
    "account_credentials",
    ACCOUNTS,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("player", Text, nullable=False, index=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("created", BigInteger, nullable=False),
    Column("label", Text, nullable=False),
    Column("made_with", Text),
    Column("code", Text),
    Column("from_director", Boolean, nullable=False),
)
join_codes = Table("account_join_code", ACCOUNTS, Column("code", Text, primary_key=True))
_c = credentials.c


class Credential(Struct, frozen=True):
    """`code` and `from_director` pass from a QR code to all that is made with it, however
    indirectly, so that whoever once held the code can keep no way in."""

    id: str
    kind: Kind
    player: str
    digest: str
    created: int
    label: str = ""
    made_with: Kind | None = None
    code: str | None = None
    from_director: bool = False


class Credentials:
    def __init__(self, engine: Engine, clock: Clock) -> None:
        self._engine = engine
        self._clock = clock
        with self._writing() as db:
            ACCOUNTS.create_all(db)
            if db.execute(select(join_codes)).first() is None:
                _renew_join_code(db)

    def find(self, secret: str, *kinds: Kind) -> Credential | None:
        found = self._read(_c.digest == _digest(secret), _c.kind.in_(kinds))
        return found[0] if found and not self._expired(found[0]) else None

    def held(self, players: Iterable[str], *kinds: Kind) -> list[Credential]:
        return self._read(_c.player.in_(list(players)), _c.kind.in_(kinds))

    def issue_link(self, kind: Kind, player: str = "") -> str:
        secret, link = self._new(kind, player)
        with self._writing() as db:
            _insert(db, link)
        return secret

    def issue_code(self, player: str, from_director: bool, keep_password: bool) -> str:
        secret, code = self._new("code", player)
        with self._writing() as db:
            _revoke_code(db, player, keep_password)
            _insert(db, replace(code, code=code.id, from_director=from_director))
        return secret

    def revoke_code(self, player: str, keep_password: bool) -> None:
        with self._writing() as db:
            _revoke_code(db, player, keep_password)

    def open_session(self, proof: Credential) -> str:
        secret, session = self._new("session", proof.player)
        with self._writing() as db:
            earlier = _select(db, _c.player == proof.player, _c.kind == "session")
            _insert(db, _made_with(db, proof, session))
            _delete(db, _c.id.in_([old.id for old in earlier[: 1 - MOST_SESSIONS]]))
            if proof.kind == "link":
                _delete(db, _c.id == proof.id)
        return secret

    def issue_token(self, proof: Credential, label: str) -> tuple[str, Credential]:
        secret, token = self._new("token", proof.player, label)
        with self._writing() as db:
            if len(_select(db, _c.player == proof.player, _c.kind == "token")) >= MOST_TOKENS:
                raise Refused("too_many_tokens", most=MOST_TOKENS)
            _insert(db, _made_with(db, proof, token))
        return secret, token

    def set_password(self, player: str, hashed: str, proof: Credential | None) -> Credential:
        """Ends the player's sessions and tokens, apart from `proof`."""
        password = Credential(_new_id(), "password", player, hashed, self._clock.now())
        with self._writing() as db:
            if proof:
                password = _made_with(db, proof, password)
            ended = _c.kind.in_(("password", "link", "session", "token"))
            _delete(db, _c.player == player, ended, _c.id != (proof.id if proof else ""))
            _insert(db, password)
        return password

    def revoke(self, credential: Credential) -> bool:
        """False if it was gone already."""
        with self._writing() as db:
            return _delete(db, _c.id == credential.id)

    def revoke_from_directors(self, player: str) -> None:
        with self._writing() as db:
            _delete(db, _c.player == player, _c.from_director)

    def erase(self, player: str) -> None:
        """Takes the player's rows from every table of the accounts, contact details included."""
        personal = [table for table in ACCOUNTS.sorted_tables if "player" in table.c]
        with self._writing() as db:
            for table in personal:
                db.execute(table.delete().where(table.c.player == player))
        scrub(self._engine, *(table.name for table in personal))

    def join_code(self, renew: bool = False) -> str:
        if renew:
            with self._writing() as db:
                return _renew_join_code(db)
        with reading(self._engine) as db:
            code: str = db.execute(select(join_codes.c.code)).scalar_one()
        return code

    def _new(self, kind: Kind, player: str, label: str = "") -> tuple[str, Credential]:
        # Hexadecimal, since chat programs cut a link short at a final "-" or "_".
        secret = secrets.token_hex(20)
        now = self._clock.now()
        return secret, Credential(_new_id(), kind, player, _digest(secret), now, label)

    def _expired(self, credential: Credential) -> bool:
        lifetime = LIFETIMES.get(credential.kind)
        return lifetime is not None and self._clock.now() >= credential.created + lifetime

    def _read(self, *conditions: ColumnElement[bool]) -> list[Credential]:
        with reading(self._engine) as db:
            return _select(db, *conditions)

    def _writing(self) -> AbstractContextManager[Connection]:
        """One writer at a time, so that a revocation misses nothing that is being made."""
        return writing(self._engine, AdvisoryLock.CREDENTIALS)


def _new_id() -> str:
    return secrets.token_hex(8)


def _digest(secret: str) -> str:
    """Secrets are random and long, so a fast hash is enough."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def _renew_join_code(db: Connection) -> str:
    code = "".join(secrets.choice(_JOIN_CODE_LETTERS) for _ in range(JOIN_CODE_LENGTH))
    db.execute(join_codes.delete())
    db.execute(join_codes.insert().values(code=code))
    return code


def _made_with(db: Connection, proof: Credential, new: Credential) -> Credential:
    if not (found := _select(db, _c.id == proof.id)):
        raise Refused("sign_in_needed")
    code, from_director = found[0].code, found[0].from_director
    return replace(new, made_with=proof.kind, code=code, from_director=from_director)


def _revoke_code(db: Connection, player: str, keep_password: bool) -> None:
    if keep_password:
        own = credentials.update().where(_c.player == player, _c.kind == "password")
        db.execute(own.values(code=None))
    _delete(db, _c.player == player, _c.code.is_not(None))


def _select(db: Connection, *conditions: ColumnElement[bool]) -> list[Credential]:
    rows = db.execute(select(credentials).where(*conditions).order_by(_c.created, _c.id))
    return [Credential(*row) for row in rows]


def _insert(db: Connection, credential: Credential) -> None:
    db.execute(credentials.insert().values(asdict(credential)))


def _delete(db: Connection, *conditions: ColumnElement[bool]) -> bool:
    return db.execute(credentials.delete().where(*conditions)).rowcount > 0
