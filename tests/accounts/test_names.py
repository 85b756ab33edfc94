import asyncio

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from application.accounts.names import clean_name, free_handles
from application.players import imported_player
from domain.club import ClubSettings
from domain.errors import Malformed
from domain.players import clean_handle, name_in, player_id
from projections.players import folded
from tests.accounts.people import secret_in
from tests.accounts.signing import PASSWORD, refused, sign_up, user

pytestmark = pytest.mark.anyio


async def test_signing_up_cannot_take_an_imported_name(either_club):
    club = either_club
    club.store.commit([imported_player(handle, 0) for handle in ("王芳", "Li Ming")])

    for name in ("王芳", " 王　芳 ", "王\u200b芳", "王芳\u3164", "LIMING", "Ｌｉ ming"):
        with refused("name_taken"):
            await sign_up(club, name)
    handles = [user(club, await sign_up(club, "王芳", namesake=True)).handle for _ in range(2)]

    assert handles == ["王芳#2", "王芳#3"]
    assert user(club, await club.accounts.sign_in("王芳＃2", PASSWORD, "hall")).handle == "王芳#2"
    with refused("wrong_name_or_password"):
        await club.accounts.sign_in("王芳", PASSWORD, "hall")


async def test_of_lookalikes_who_sign_up_at_once_only_one_gets_the_name(club):
    tries = [sign_up(club, name) for name in ("Li Ming", "liming", "Li Ming", "LI MING")]

    outcomes = await asyncio.gather(*tries, return_exceptions=True)

    assert [o.code for o in outcomes if not isinstance(o, str)] == ["name_taken"] * 3


async def test_the_first_administrator_may_be_an_imported_player(club):
    club.store.commit([imported_player("王芳", 0)])
    club.follower.catch_up()
    link = secret_in(club.accounts.set_up_link())

    session = await club.accounts.set_up(link, ClubSettings("棋牌社"), "王芳", PASSWORD)

    assert user(club, session).id == player_id("王芳")


@pytest.mark.parametrize("name", ["王芳#2", "王芳＃2", "#", "机器人·1", "机 器 人\u200b·甲"])
def test_numbers_and_the_house_bots_prefix_are_reserved(name):
    with refused("name_reserved"):
        clean_name(name)


async def test_a_list_adds_new_names_and_reports_the_others(either_club):
    members = either_club.accounts.members
    await members.add(["王芳"])
    with refused("bad_name"):
        await members.add(["赵敏", "a\0b"])
    with refused("bad_name_count"):
        await members.add(["赵敏"] * 2001)

    added = await members.add(["李强", "王芳", "李 强", "100%"])
    again = await members.add(["王芳", "王芳"], namesakes=True)

    assert ([m.handle for m in added.members], added.taken) == (["李强", "100%"], ["王芳", "李 强"])
    assert [m.handle for m in again.members] == ["王芳#2", "王芳#3"]
    found = {q: len(either_club.accounts.roll(q).items) for q in ("", "芳", "%", "赵", "\0赵")}
    assert found == {"": 5, "芳": 3, "%": 1, "赵": 0, "\0赵": 0}


@given(st.text(max_size=70), st.integers(0, 12))
def test_any_accepted_name_gives_handles_that_are_valid_and_distinct(typed, namesakes):
    try:
        name, handles = clean_name(typed), []
    except Malformed:
        reject()
    for _ in range(namesakes):
        handles.append(next(free_handles(name, handles)))

    assert len({folded(handle) for handle in handles}) == namesakes
    assert all(name_in(handle) == name and clean_handle(handle) == handle for handle in handles)
