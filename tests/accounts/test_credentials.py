"""What signs someone in, and when it stops doing so, on both databases."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from application.accounts.credentials import MOST_SESSIONS, MOST_TOKENS, credentials
from application.accounts.passwords import Passwords
from application.players import add_player
from domain.club import ClubSettings
from domain.errors import Problem
from domain.players import player_id
from domain.roles import RoleGranted
from sandayi.wiring import open_club
from tests.accounts.people import new_person, secret_in
from tests.accounts.signing import PASSWORD, refused, sign_up, user
from tests.clock import DAY
from tests.views import assert_equal_to_rebuild

pytestmark = pytest.mark.anyio

SETTINGS = ClubSettings("铁东棋牌社", "Europe/Paris")


async def with_everything_from_a_code(club, player, by):
    """A code, its session, a token, and a session from a password that were all made with it."""
    code = secret_in(await club.accounts.sign_in_link(player.id, by.id))
    session = club.accounts.enter(code)
    await club.accounts.change_password(user(club, session), "", PASSWORD, "hall")
    token, _ = club.accounts.issue_token(user(club, session), "script")
    secrets = [session, token, await club.accounts.sign_in(player.handle, PASSWORD, "hall")]
    assert {user(club, secret).id for secret in secrets} == {player.id}
    return code, secrets


async def assert_no_way_in(club, player, code, secrets):
    assert [user(club, secret) for secret in secrets] == [None] * 3
    with refused("link_invalid"):
        club.accounts.enter(code)
    with refused("wrong_name_or_password"):
        await club.accounts.sign_in(player.handle, PASSWORD, "hall")


async def test_set_up_makes_one_administrator_however_many_try(either_club):
    club = either_club
    links = [secret_in(club.accounts.set_up_link()) for _ in range(2)]
    with refused("bad_password"):
        await club.accounts.set_up(links[0], SETTINGS, "王芳", "short")
    tries = [club.accounts.set_up(links[n % 2], SETTINGS, f"人{n}", PASSWORD) for n in range(4)]

    outcomes = await asyncio.gather(*tries, return_exceptions=True)

    [session] = [outcome for outcome in outcomes if isinstance(outcome, str)]
    assert [one.id for one in club.reads.members.administrators()] == [user(club, session).id]
    assert club.reads.settings.get() == SETTINGS
    assert club.accounts.set_up_link() is None


async def test_the_log_says_who_did_what_and_nothing_stored_holds_a_secret(either_club):
    club = either_club
    link = secret_in(club.accounts.set_up_link())
    boss = user(club, session := await club.accounts.set_up(link, SETTINGS, "王芳", PASSWORD))
    [added] = (await club.accounts.members.add(["李强"], boss.id)).members
    code = secret_in(await club.accounts.sign_in_link(added.id, boss.id))
    await club.accounts.grant(added.id, "director", boss.id)
    token, _ = club.accounts.issue_token(boss, "script")

    log = [entry for page in club.store.pages(2, club.store.end()) for entry in page]
    assert [entry.event.topic.removesuffix(".1") for entry in log] == [
        *("player.added", "role.granted", "club.settings", "account.opened"),
        *("player.added", "account.opened", "role.granted"),
    ]
    assert {(entry.stamped.by, entry.stamped.who) for entry in log} == {("person", boss.id)}
    with club.databases.accounts.connect() as db:
        rows = repr(db.execute(select(credentials)).all())
    assert "$argon2id$" in rows
    assert "argon2" not in repr(log) and club.accounts.join_code() not in repr(log)
    assert [s for s in (link, session, code, token, PASSWORD) if s in rows + repr(log)] == []
    assert_equal_to_rebuild(club)


async def test_accounts_outlive_a_restart(tmp_path, database_url):
    with open_club(tmp_path, database_url) as club:
        session, join_code = await sign_up(club, "王芳"), club.accounts.join_code()
    with open_club(tmp_path, database_url) as club:
        assert (user(club, session).handle, club.accounts.join_code()) == ("王芳", join_code)


@pytest.mark.parametrize("ending", ["revoke_code", "sign_in_link", "promotion"])
async def test_whoever_held_a_code_keeps_no_way_in(either_club, ending):
    club = either_club
    director, player = await new_person(club, "李强", "director"), await new_person(club, "王芳")
    code, secrets = await with_everything_from_a_code(club, player, director)

    if ending == "promotion":
        await club.accounts.grant(player.id, "director")
        await club.accounts.grant(player.id, "player")
    else:
        await getattr(club.accounts, ending)(player.id, director.id)

    await assert_no_way_in(club, player, code, secrets)


async def test_a_promotion_cut_short_still_shuts_the_director_out(club):
    director, player = await new_person(club, "李强", "director"), await new_person(club, "王芳")
    code, secrets = await with_everything_from_a_code(club, player, director)

    await club.accounts.members.change_roles(lambda _: [RoleGranted(player.id, "director")], None)

    await assert_no_way_in(club, player, code, secrets)


async def test_a_session_that_races_a_revocation_does_not_survive_it(either_club):
    club = either_club
    player = await new_person(club, "王芳")
    code = secret_in(await club.accounts.sign_in_link(player.id))

    def enter_until_refused():
        opened = []
        with pytest.raises(Problem):
            while True:
                opened.append(club.accounts.enter(code))
        return opened

    entering = [asyncio.to_thread(enter_until_refused) for _ in range(2)]
    *opened, _ = await asyncio.gather(*entering, club.accounts.revoke_code(player.id))

    assert not any(user(club, session) for sessions in opened for session in sessions)


async def test_a_password_of_ones_own_outlasts_a_code_and_a_promotion(club):
    director = await new_person(club, "李强", "director")
    player = user(club, session := await sign_up(club, "王芳"))
    await club.accounts.sign_in_link(player.id, director.id)

    await club.accounts.revoke_code(player.id, director.id)
    await club.accounts.grant(player.id, "director")

    assert user(club, session).role == "director"
    assert await club.accounts.sign_in("王芳", PASSWORD, "hall")


async def test_administrators_who_revoke_their_own_code_keep_their_password(club):
    boss = await new_person(club, "王芳", "administrator")
    await club.accounts.change_password(user(club, boss.session), "", PASSWORD, "hall")

    await club.accounts.revoke_code(boss.id, boss.id)

    assert user(club, boss.session) is None
    assert await club.accounts.sign_in("王芳", PASSWORD, "hall")


async def test_a_new_password_needs_the_old_and_ends_other_sessions(either_club):
    club = either_club
    here = await sign_up(club, "王芳")
    there = await club.accounts.sign_in("王芳", PASSWORD, "hall")
    token, _ = club.accounts.issue_token(user(club, there), "script")

    with refused("wrong_password"):
        await club.accounts.change_password(user(club, here), "a guess", "new secret", "hall")
    await club.accounts.change_password(user(club, here), PASSWORD, "new secret", "hall")

    assert [bool(user(club, secret)) for secret in (here, there, token)] == [True, False, False]
    with refused("wrong_name_or_password"):
        await club.accounts.sign_in("王芳", PASSWORD, "hall")
    assert await club.accounts.sign_in(" 王 芳", "ｎｅｗ secret", "hall")


async def test_two_administrators_cannot_both_step_down(either_club):
    club = either_club
    both = [await new_person(club, name, "administrator") for name in ("王芳", "李强")]

    steps = [club.accounts.grant(one.id, "player", one.id) for one in both]
    outcomes = await asyncio.gather(*steps, return_exceptions=True)

    assert [outcome.code for outcome in outcomes if outcome] == ["last_administrator"]
    assert sorted(user(club, one.session).role for one in both) == ["administrator", "player"]


async def test_directors_have_no_power_over_staff(club):
    boss = await new_person(club, "王芳", "administrator")
    director, other = [await new_person(club, name, "director") for name in ("李强", "张伟")]
    player = await new_person(club, "刘洋")

    for holder, by in [(boss, director), (other, director), (director, director), (player, player)]:
        for act in (club.accounts.sign_in_link, club.accounts.revoke_code):
            with refused("forbidden"):
                await act(holder.id, by.id)
    with refused("forbidden"):
        await club.accounts.grant(player.id, "director", director.id)
    with refused("forbidden"):
        await club.accounts.members.change_settings(SETTINGS, director.id)
    with refused("forbidden"):
        await club.accounts.members.add(["赵敏"], player.id)
    assert await club.accounts.sign_in_link(director.id, boss.id)


async def test_bots_get_no_code_and_no_role(club):
    await add_player(club.writer, "阿尔法", "system", bot=True)
    with refused("not_found"):
        await club.accounts.sign_in_link(player_id("阿尔法"))
    with refused("not_found"):
        await club.accounts.grant(player_id("阿尔法"), "director")
    with refused("name_taken"):
        await sign_up(club, "阿尔法")


async def test_links_and_sessions_expire_but_tokens_do_not(club):
    set_up = secret_in(club.accounts.set_up_link())
    club.clock.advance(DAY)
    with refused("link_invalid"):
        club.accounts.check_set_up_link(set_up)
    boss = await new_person(club, "王芳", "administrator")
    token, _ = club.accounts.issue_token(user(club, boss.session), "script")
    link = secret_in(club.accounts.administrator_link(club.reads.members.get(boss.id)))

    club.clock.advance(DAY)
    with refused("link_invalid"):
        club.accounts.enter(link)
    assert user(club, boss.session)
    club.clock.advance(179 * DAY)
    assert (user(club, boss.session), user(club, token).id) == (None, boss.id)


async def test_sessions_and_tokens_are_bounded(club):
    sessions = [await sign_up(club, "王芳")]
    for _ in range(MOST_SESSIONS):
        club.clock.advance(1)
        sessions.append(await club.accounts.sign_in("王芳", PASSWORD, "hall"))
    assert [bool(user(club, session)) for session in sessions] == [False] + [True] * MOST_SESSIONS

    for _ in range(MOST_TOKENS):
        club.accounts.issue_token(user(club, sessions[-1]), "script")
    with refused("too_many_tokens"):
        club.accounts.issue_token(user(club, sessions[-1]), "script")


async def test_hashing_refuses_a_queue_past_its_limit(monkeypatch):
    monkeypatch.setattr("application.accounts.passwords.MOST_WAITING", 3)
    passwords, all_asked = Passwords(), threading.Event()
    hash_now = passwords.hasher.hash
    with monkeypatch.context() as patch:
        held = SimpleNamespace(hash=lambda password: all_asked.wait(30) and hash_now(password))
        patch.setattr(passwords, "hasher", held)
        asked = [asyncio.create_task(passwords.hash(PASSWORD)) for _ in range(4)]
        await asyncio.sleep(0)
        all_asked.set()
        hashes = await asyncio.gather(*asked, return_exceptions=True)

    assert hashes.pop().code == "too_many_attempts"
    assert len(set(hashes)) == 3 and await passwords.matches(hashes[0], PASSWORD)
    passwords.close()
