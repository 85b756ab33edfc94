"""Short ways to say what these tests do again and again."""

import pytest

from domain.errors import Problem

PASSWORD = "correct horse"


def refused(code):
    return pytest.raises(Problem, check=lambda problem: problem.code == code)


def user(club, secret):
    return club.accounts.identify(secret, "session", "token")


async def sign_up(club, name, namesake=False):
    return await club.accounts.sign_up(club.accounts.join_code(), name, PASSWORD, "hall", namesake)
