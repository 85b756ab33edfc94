import asyncio
from collections import Counter

import pytest

from application import rations
from application.accounts.guesses import PasswordGuesses
from application.rations import Allowance
from tests.accounts.signing import PASSWORD, refused, sign_up
from tests.clock import SECOND, FakeClock

pytestmark = pytest.mark.anyio


async def refusals(tries):
    return Counter(error.code for error in await asyncio.gather(*tries, return_exceptions=True))


@pytest.mark.parametrize("name", ["王芳", "nobody"])
async def test_a_volley_gets_eight_guesses_whether_or_not_the_name_exists(club, name):
    await sign_up(club, "王芳")

    outcomes = await refusals(club.accounts.sign_in(name, str(n), "hall") for n in range(50))

    assert outcomes == {"wrong_name_or_password": 8, "too_many_attempts": 42}


async def test_a_prankster_holds_up_one_name_at_one_address_for_half_a_minute(club):
    for name in ("王芳", "李强"):
        await sign_up(club, name)
    await refusals(club.accounts.sign_in("王芳", "a guess", "hall") for _ in range(100))

    with refused("too_many_attempts"):
        await club.accounts.sign_in("王芳", PASSWORD, "hall")
    assert await club.accounts.sign_in("李强", PASSWORD, "hall")
    assert await club.accounts.sign_in("王芳", PASSWORD, "home")
    club.clock.advance(30 * SECOND)
    assert await club.accounts.sign_in("王芳", PASSWORD, "hall")


def test_many_addresses_share_one_allowance_for_a_name():
    limits = PasswordGuesses(FakeClock())
    for address in range(30):
        limits.begin("王芳", str(address))
    with refused("too_many_attempts"):
        limits.begin("王芳", "another")


def test_a_whole_hall_signs_in_even_after_its_address_has_tried_name_after_name():
    limits = PasswordGuesses(FakeClock())
    for name in range(300):
        limits.begin(f"victim {name}", "hall")
        limits.end(f"victim {name}", "hall", right=False)
    for name in [*range(2_000), *range(2_000)]:
        limits.begin(str(name), "hall")
        limits.end(str(name), "hall", right=True)

    with refused("too_many_attempts"):
        limits.begin("victim 0", "hall")


async def test_wrong_join_codes_are_limited_and_a_changed_code_is_wrong(club):
    old = club.accounts.join_code()
    new = club.accounts.join_code(renew=True)

    tries = (club.accounts.sign_up(old, "王芳", PASSWORD, "hall") for _ in range(110))

    assert await refusals(tries) == {"wrong_join_code": 100, "too_many_attempts": 10}
    club.clock.advance(SECOND)
    for name in ("王芳", "李强"):
        assert await club.accounts.sign_up(f"{new[:4]} {new[4:]}".lower(), name, PASSWORD, "hall")


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(rations, "MOST_KEYS", 100)
    allowance = Allowance(FakeClock(), burst=1, seconds=60)
    for key in range(1_000):
        allowance.charge(key)

    assert [key for key in range(1_000) if allowance.wait(key)] == list(range(900, 1_000))
