"""Made the files in version_1/, once. It shows what is in them, and is a pattern for the next.

    python -m tests.formats.make_version_1 NEW_FOLDER

The signing key is made here for nothing else.
"""

import asyncio
import json
import sys
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from msgspec.structs import replace

from application.audit.bundles import write_bundle
from application.audit.receipts import hand_receipt, standings_receipt
from application.backups.making import existing_club
from application.backups.restoring import restore_club
from application.rooms.table import EMPTY_FOR
from application.roster.contacts import Contact
from domain.club import ClubSettings
from domain.games import GAMES
from domain.players import player_id
from domain.record import Record, actions_in, write_record
from domain.rooms import RoomTerms
from sandayi.wiring import open_club
from tests.accounts.people import secret_in
from tests.audit.stores import object_to, rule
from tests.clock import DAY, HOUR, MINUTE, NEW_YEAR, FakeClock
from tests.commands.running import lines, record, run
from tests.events import add_players, plan_for, play_until, settle
from tests.formats.observing import observed
from tests.hall_results.facts import MADE, SET
from tests.hands import played_out
from tests.rooms.visits import ANSHAN, Site, escape
from tournaments.commands import disputes, life, paper, play, records, restores, roster, rounds
from tournaments.dealing import board_deal
from tournaments.paper import CardRecord
from tournaments.plan import Stage
from tournaments.series import Recurrence

NAME, PASSWORD = "王芳", "correct horse"
ADMIN = player_id(NAME)


async def found_the_club(club):
    link = secret_in(club.accounts.set_up_link())
    await club.accounts.set_up(link, ClubSettings("铁东棋牌社"), NAME, PASSWORD)
    club.roster.contacts.save({ADMIN: Contact("13800000000", "甲7")})
    await club.rooms.set_stakes("bendi", {"town": RoomTerms(20)}, ADMIN)
    weekly = Recurrence(first=datetime.fromisoformat("2027-02-06T14:00"), time_zone="Asia/Shanghai")
    await club.calendar.end(await club.calendar.plan(plan_for(), weekly, ADMIN), ADMIN)


async def announced(club, plan, players):
    id = await club.tournaments.announce(plan, club.clock.now() + HOUR, ADMIN)
    for player in players:
        await club.tournaments.enter(id, player, ADMIN, by_director=True, words="六六大顺")
    return id, orders(club, id)


def orders(club, id):
    async def do(*commands):
        for command in commands:
            t = await club.tournaments.execute(id, command, ADMIN)
        return t

    return do


async def begin_online(club):
    """Anshan, from a waiting list to the first hand in play."""
    a, b, c, d, e = people = await add_players(club, 5, bot=False)
    plan = plan_for(stages=[Stage(rounds=1, hands=2)], max_players=4, check_in_minutes=30)
    plan = replace(plan, round_minutes=600, prizes=("大米一袋",))
    id, do = await announced(club, plan, people)
    t = await do(life.OpenRegistration(), roster.Withdraw(a), life.SetAutomatic(False))
    await do(
        life.Replan(replace(t.plan, automatic=False), t.starts_at, t.edition), life.OpenCheckIn()
    )
    await do(*map(roster.CheckIn, (b, c, d, e)), life.HoldStart(), life.Start(), rounds.DrawRound())
    t = await do(rounds.KeepApart((b, c)), rounds.Pin(d, 1), rounds.DrawRound())
    t = await do(rounds.SwapInDraft(t.revision, (b, c)))
    await do(rounds.PublishRound(t.revision), play.AddTime(1, 1, 5), life.SetAutomatic(True))
    await settle(club)
    return id


async def finish_online(club, id):
    """After the restore. Nobody is connected, so the clock plays and fines them."""
    do, (b, c, d, _) = orders(club, id), club.tournaments.state(id).rounds[0].tables[0].seats
    await club.scheduler.resume()
    await do(restores.CutAgain(b, "再来"), life.Resume(), play.CorrectSeats(1, (b, c), "坐错了"))
    await do(roster.Leave(d))
    t = await play_until(club, id)
    hand = t.rounds[0].tables[0].results[-1].hand
    await object_to(club, hand)
    await do(disputes.Comment(1, ADMIN, "已看过回放"))
    await rule(club, hand, seat=1, points=3, case=1)
    await play_until(club, id, "final")
    admin, history = await club.accounts.members.get(ADMIN), club.history(hand)
    for text in ("好牌", "写错了"):
        await club.study.comments.add(history, 1, admin, text)
    await club.study.comments.withdraw(history, 2, admin)
    return hand


async def cancelled_bendi(club):
    plan = plan_for("bendi", [Stage(rounds=1, hands=2)])
    id, do = await announced(club, plan, await add_players(club, 4, prefix="电脑"))
    await do(life.Start())
    while not ((t := club.tournaments.state(id)).rounds and t.rounds[0].tables[0].in_play):
        await club.scheduler.tick()
    await do(life.Cancel("停电"))
    await settle(club)
    return id


async def in_a_hall(club):
    plan = plan_for(stages=[Stage(rounds=1, hands=3, scoring="matchpoints")], min_players=8)
    people = await add_players(club, 8, bot=False, prefix="牌友")
    id, do = await announced(club, replace(plan, venue="hall"), people)
    t = await do(life.Start(), rounds.DrawRound())
    t = await do(rounds.PublishRound(t.revision))
    a, b, *_ = t.rounds[0].tables[0].seats
    await do(paper.ClaimHand(1, 1, a, 0, MADE), paper.ConfirmHand(1, 1, b, 0, 1))
    await do(paper.ClaimHand(1, 1, a, 1, MADE), paper.DisputeHand(1, 1, b, 1, 1, SET, "破了"))
    deal, *moves = played_out(board_deal(t, t.rounds[0], 1))
    report = GAMES["anshan"].scoresheet(deal.rules).report_of(moves)
    t = await do(paper.EnterSlip(1, 2, ADMIN, 0, (report, SET)), paper.StopTables(1))
    spelled = tuple(write_record(Record(deal, actions_in(moves)))["actions"])
    cards = CardRecord(deal.first, deal.hands, deal.kitty, spelled)
    await do(records.AttachRecord(t.rounds[0].tables[1].results[0].hand, ADMIN, True, cards))
    await play_until(club, id)
    return id


async def in_the_rooms(club):
    """One hand is escaped from and ruled on. Another is left in play."""
    site = await Site.at(club)
    wires = await site.dealt(ANSHAN)
    await escape(wires[0])
    await club.follower.caught_up()
    await object_to(club, hand := wires[1].hand["hand"])
    await rule(club, hand, "void", case=1)
    for one in site.people[1:]:
        await club.rooms.leave(one.id, club.rooms.table_of(one.id))
    await site.wait(EMPTY_FOR)
    await site.dealt(ANSHAN)


async def after_the_restore(club, online, out):
    hand = await finish_online(club, online)
    ids = {"online": online, "bendi": await cancelled_bendi(club), "hall": await in_a_hall(club)}
    await in_the_rooms(club)
    await club.follower.caught_up()
    for name, id in ids.items():
        bundle = write_bundle(club.sealer.log, standings_receipt(club, id))
        (out / f"{name}.sandayi.gz").write_bytes(b"".join(bundle))
    (out / "receipt.json").write_bytes(msgspec.json.encode(hand_receipt(club, hand)))
    return ids


def main(out, scratch):
    first, folder, clock = scratch / "first", scratch / "club", FakeClock(NEW_YEAR + DAY)
    run(
        "import",
        "-",
        "--data",
        first,
        input=lines(record(1, played_at="2026-12-05T14:05:00+08:00")),
    )
    with open_club(first, clock=FakeClock()) as club:
        asyncio.run(found_the_club(club))
        online = asyncio.run(begin_online(club))
    with existing_club(first, None) as source:
        source.back_up(scratch / "first.zip", NEW_YEAR + MINUTE)
    restore_club(scratch / "first.zip", folder, None, lambda *store: open_club(*store, clock))
    with open_club(folder, clock=clock) as club:
        ids = asyncio.run(after_the_restore(club, online, out))
    with open_club(folder, clock=clock) as club:
        expected = {"name": NAME, "password": PASSWORD, "tournaments": ids}
        expected["observed"] = observed(club, ids)
    (out / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")
    with existing_club(folder, None) as source:
        source.back_up(out / "backup.zip", clock.now())
    with ZipFile(out / "store.zip", "w", ZIP_DEFLATED) as store:
        for path in sorted(folder.iterdir()):
            store.write(path, path.name)


if __name__ == "__main__":
    (target := Path(sys.argv[1])).mkdir()  # Refuses one that exists.
    with TemporaryDirectory() as temporary:
        main(target, Path(temporary))
