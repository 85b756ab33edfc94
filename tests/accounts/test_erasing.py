"""Erasing a person's contact details and sign-in."""

import asyncio
from zipfile import ZipFile

import pytest
from sqlalchemy import select, text

from application.accounts.credentials import Credentials, credentials
from application.roster.contacts import Contact
from domain.errors import Refused
from tests.accounts.people import app_client, new_person, secret_in
from tests.audit.checks import assert_verifies
from tests.backups.clubs import back_up
from web.app import create_app

pytestmark = pytest.mark.anyio

OLD_PHONE, PHONE, NUMBER, KEPT = "13911112222", "13933334444", "甲字第77号", "13955556666"
HASHED, LABEL = "$argon2id$stands-for-a-hash", "李强的家用电脑"


async def furnished(club, role="player"):
    """Someone with one of everything, and each text that is stored of them outside the log."""
    one = await new_person(club, "李强", role)
    user = club.accounts.identify(one.session, "session")
    Credentials(club.databases.accounts, club.clock).set_password(one.id, HASHED, user.credential)
    token, _ = club.accounts.issue_token(user, LABEL)
    for phone in (OLD_PHONE + " 转 8", PHONE):
        club.roster.contacts.save({one.id: Contact(phone, NUMBER)})
    with club.databases.accounts.connect() as db:
        digests = db.scalars(select(credentials.c.digest).where(credentials.c.player == one.id))
        return one, token, [OLD_PHONE, PHONE, NUMBER, LABEL, *digests]


def stored_bytes(club):
    """SQLite's files with their journals, or PostgreSQL's tables and indexes of the accounts."""
    if not club.databases.url:
        return b"".join(one.read_bytes() for one in club.databases.folder.glob("*.sqlite3*"))
    files = "SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class WHERE relname ~ "
    with club.databases.accounts.connect() as db:
        db.execute(text("CHECKPOINT"))
        return b"".join(db.scalars(text(files + "'account_'")))


async def test_nothing_outside_the_log_is_left_in_the_files_or_a_new_backup(either_club, tmp_path):
    club, app = either_club, create_app(either_club)
    admin = await new_person(club, "王芳", "administrator")
    gone, token, traces = await furnished(club, "director")
    club.roster.contacts.save({admin.id: Contact(KEPT)})
    before = stored_bytes(club)
    assert all(trace.encode() in before for trace in traces)

    answer = await app_client(app, admin).delete(f"/api/members/{gone.id}/details")

    assert answer.status_code == 204
    back_up(club, tmp_path / "b.zip")
    with ZipFile(tmp_path / "b.zip") as parts:
        backup = b"".join(map(parts.read, parts.namelist()))
    for kept in (stored_bytes(club), backup):
        assert [trace for trace in traces if trace.encode() in kept] == []
        assert KEPT.encode() in kept
    assert (await app_client(app, gone).get("/api/members")).status_code == 401
    assert club.accounts.identify(token, "token") is None
    assert club.reads.members.get(gone.id).role == "player"
    assert_verifies(club)
    back = club.accounts.enter(secret_in(await club.accounts.sign_in_link(gone.id, admin.id)))
    assert club.accounts.identify(back, "session").handle == "李强"


async def test_the_page_says_what_stays_before_anything_goes(club, app):
    admin = await new_person(club, "王芳", "administrator")
    gone, _, _ = await furnished(club)
    client, address = app_client(app, admin), f"/members/{gone.id}/erase"
    assert address in (await client.get(f"/members/{gone.id}")).text
    asked = (await client.get(address)).text
    assert "The name, hands, results" in asked and "Backups made until now" in asked
    assert club.accounts.identify(gone.session, "session")
    done = await client.post(address, follow_redirects=True)
    assert "are erased" in done.text and "Cannot sign in yet" in done.text
    assert club.roster.contacts.of() == {}
    assert (await client.post("/members/nobody/erase")).status_code == 404


async def test_a_director_erasing_a_phone_number_leaves_no_trace_either(club):
    one, _, _ = await furnished(club)
    club.roster.contacts.erase(one.id)
    assert not any(phone.encode() in stored_bytes(club) for phone in (OLD_PHONE, PHONE))


async def test_an_administrator_who_can_sign_in_always_remains(club, app):
    first, second = [await new_person(club, name, "administrator") for name in ("王芳", "张伟")]
    refused = await app_client(app, first).delete(f"/api/members/{first.id}/details")
    assert refused.json()["code"] == "cannot_erase_oneself"
    erase = club.accounts.erase
    both = erase(first.id, second.id), erase(second.id, first.id)
    outcomes = await asyncio.gather(*both, return_exceptions=True)
    assert sum(isinstance(outcome, Refused) for outcome in outcomes) == 1
    left = [club.accounts.identify(one.session, "session") for one in (first, second)]
    assert [one.role for one in left if one] == ["administrator"]
