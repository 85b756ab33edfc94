"""Hall events for tests, stepped by a director's commands."""

from application.roster.reader import read_roster
from application.roster.service import Choice
from tests.events import announce, plan_for
from tournaments.commands.life import OpenCheckIn, OpenRegistration, Start
from tournaments.commands.rounds import DrawRound, PublishRound


async def enrolled(club, text, **terms):
    """A hall event with everyone on the list entered as a new player, and check-in open."""
    terms = {"venue": "hall", "automatic": False, "check_in_minutes": 30} | terms
    id = await announce(club, plan_for(**terms))
    await club.tournaments.execute(id, OpenRegistration(), None)
    if terms["check_in_minutes"]:
        await club.tournaments.execute(id, OpenCheckIn(), None)
    if text:
        matches = club.roster.preview(id, read_roster(text.encode())).matches
        choices = [Choice(m.new_handle, True, m.listed.phone, m.listed.number) for m in matches]
        await club.roster.enrol(id, choices, None)
    return id


async def seated(club, text, publish=True, **terms):
    id = await enrolled(club, text, check_in_minutes=0, **terms)
    await club.tournaments.execute(id, Start(), None)
    t = await club.tournaments.execute(id, DrawRound(), None)
    if publish:
        await club.tournaments.execute(id, PublishRound(t.revision), None)
    return id


def long_list(count):
    """Different names, each with a phone number and a club number."""
    surnames, given = "王李张刘陈杨赵黄周吴徐孙曾单高林何郭马罗", "芳强伟洋敏静军丽勇艳杰涛明"
    names = [s + a + b for b in ["", *given] for a in given for s in surnames]
    picked = [names[n * 37 % len(names)] for n in range(count)]
    rows = (f"{name},138{n:08},{n + 1:04}" for n, name in enumerate(picked))
    return "\n".join(["姓名,电话,编号", *rows])
