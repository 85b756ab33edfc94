"""A club's past, week by week. Clubs of any size live at one pace, so a bigger one is older.

Each week has a Saturday event of a series that never ends, a duplicate event of a quarter's
league, an event in a hall, evenings in the rooms, an import, disputes, comments and newcomers.
"""

import asyncio
from contextlib import closing
from datetime import UTC, datetime
from itertools import accumulate, product
from pathlib import Path
from random import Random

from msgspec.structs import replace

from application.accounts.credentials import Credentials
from application.clock import Clock
from application.records.checking import check
from application.records.importing import Importer
from application.roster.contacts import Contact, Contacts
from benchmarks.scale.contests import OBJECTION, SECRET, Contest, plan_of
from benchmarks.scale.scribe import Scribe, play_of
from domain import comments
from domain.club import ClubSettings
from domain.games import GAMES
from domain.players import PlayerAdded, player_id
from domain.record import Record, actions_in
from domain.rooms import ROOMS
from domain.sitting import Occupant, Sitting, TableClosed
from sandayi.wiring import open_club
from tests.clock import DAY, HOUR, MINUTE, FakeClock
from tournaments import disputes
from tournaments.docket import Docket, evolve_docket
from tournaments.events import Announced
from tournaments.plan import Plan, Stage
from tournaments.series import (
    Recurrence,
    Series,
    due_occurrences,
    end_series,
    evolve_series,
    plan_series,
)

HANDS_A_WEEK = 400
HANDS_A_PLAYER = 50
FOUNDERS = 32
WEEK = 7 * DAY
WEEKS_A_LEAGUE = 13
DIRECTOR = "裁判长"
DIRECTOR_ID = player_id(DIRECTOR)

_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗"
_GIVEN = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平"


def handles(count: int) -> list[str]:
    """In the order of joining, which is also that of keenness."""
    names = [last + one + two for two, one, last in product(_GIVEN, _GIVEN, _SURNAMES)]
    Random(0).shuffle(names)
    return names[:count]


def players_for(hands: int) -> int:
    return max(hands // HANDS_A_PLAYER, FOUNDERS)


def build(folder: Path, hands: int, seed: int, database_url: str | None = None) -> None:
    """The past ends within the last two weeks."""
    weeks = max(hands // HANDS_A_WEEK, 1)
    first = (Clock().now() // WEEK - weeks) * WEEK
    with open_club(folder, database_url, FakeClock(first)) as club:
        members = club.accounts.members

        async def found() -> None:
            await members.change_settings(ClubSettings("棋牌社", public=True))
            await members.add([DIRECTOR])
            await club.accounts.grant(DIRECTOR_ID, "administrator")

        asyncio.run(found())
        past = _Past(Scribe(club, Random(seed)), handles(players_for(hands)))
        for week in range(weeks):
            past.live(week, weeks, first + week * WEEK)
        club.follower.catch_up()


class _Past:
    def __init__(self, scribe: Scribe, everyone: list[str]) -> None:
        self._scribe = scribe
        self._clock = scribe.clock
        self._random = scribe.random
        self._everyone = everyone
        # The nth member plays 1/n as often as the first, where there is room.
        self._keenness = list(accumulate(1 / n for n in range(1, len(everyone) + 1)))
        self._joined = 0
        self._newcomers: list[str] = []
        self._series: dict[str, Series] = {}

    def live(self, week: int, weeks: int, start: int) -> None:
        games = list(GAMES)
        self._clock.time = start
        self._welcome(FOUNDERS + (len(self._everyone) - FOUNDERS) * (week + 1) // weeks)
        for day in range(5):
            self._clock.time = start + day * DAY + 11 * HOUR
            for game in games:
                self._evening(game, disputed=day == 0, commented=day < 3)
        self._clock.time = start + 5 * DAY
        saturday = Stage(format="fixed", rounds=4, hands=4)
        self._in_series(plan_of("周六例赛", games[0], saturday), 24)
        self._clock.time = start + 5 * DAY + 12 * HOUR
        duplicate = Stage(format="fixed", rounds=3, hands=4, scoring="matchpoints")
        league = plan_of(f"第{week // WEEKS_A_LEAGUE + 1}季联赛", games[1], duplicate)
        self._in_series(league, 16, last=(week + 1) % WEEKS_A_LEAGUE == 0 and week + 1 < weeks)
        self._clock.time = start + 6 * DAY
        hall = plan_of(f"第{week + 1}届公开赛", games[week % 2], Stage(rounds=4, hands=4), "hall")
        self._contest(Announced(self._scribe.new_id("t"), hall, start + 6 * DAY, SECRET), 32)
        self._import((week + 1) * HANDS_A_WEEK - self._scribe.hands)

    def _welcome(self, joined: int) -> None:
        club, new = self._scribe.club, self._everyone[self._joined : joined]
        self._joined, self._newcomers = joined, self._newcomers + new
        credentials = Credentials(club.databases.accounts, club.clock)
        for handle in new:
            self._scribe.write(player_id(handle), [PlayerAdded(handle)], "person", DIRECTOR_ID)
            credentials.issue_link("session", player_id(handle))
        phones = {player_id(one): Contact(f"139{self._random.randrange(10**8):08}") for one in new}
        Contacts(club.databases.accounts).save(phones)

    def _turn_up(self, count: int) -> list[str]:
        here = dict.fromkeys(self._newcomers[:count])
        del self._newcomers[:count]
        members, keenness = self._everyone[: self._joined], self._keenness[: self._joined]
        while len(here) < count:
            here[self._random.choices(members, cum_weights=keenness)[0]] = None
        return self._random.sample(list(here), count)

    def _evening(self, game: str, disputed: bool, commented: bool) -> None:
        scribe, names = self._scribe, self._turn_up(4)
        room = next(room.id for room in ROOMS.values() if room.game == game)
        seats = tuple(Occupant(player_id(name), name) for name in names)
        table = scribe.new_id("r")
        sitting = Sitting(game, GAMES[game].house_rules({}), room, 1, seats)
        for _ in range(8):
            self._clock.advance(5 * MINUTE)
            hand, deal = scribe.new_id("h"), scribe.any_deal(game, sitting.people)
            scribe.write(table, [replace(sitting, hand=hand)])
            scribe.write(hand, [deal, *(play := play_of(deal))], "person")
            scribe.write(table, [sitting := sitting.after(play[-1])])
            scribe.hands += 1
        scribe.write(table, [TableClosed()])
        if disputed:
            settled = play[-1]
            self._dispute(
                disputes.Scored(hand, game, True, deal.players, settled.scores, settled.fines)
            )
        if commented:
            author, now = deal.players[0], self._clock.now()
            said = comments.comment(comments.Thread(), 1, author, "这里不该叫。", now)
            scribe.write(comments.thread_of(hand), said, "person", author)
        scribe.seal()

    def _dispute(self, scored: disputes.Scored) -> None:
        stream, player, now = "d" + scored.hand[1:], scored.players[0], self._clock.now()
        opened = disputes.open_case(Docket(), scored, player, OBJECTION, now)
        decision = disputes.Decision("penalty", "出牌太慢。", 0, case=1, seat=1, points=2)
        ruled = disputes.rule(evolve_docket(Docket(), opened), scored, DIRECTOR_ID, decision, now)
        self._scribe.write(stream, [opened], "person", player)
        self._scribe.write(stream, [ruled], "person", DIRECTOR_ID)

    def _in_series(self, plan: Plan, players: int, last: bool = False) -> None:
        scribe, now = self._scribe, self._clock.now()
        series, events = self._series.get(plan.name), []
        if series is None:
            first = datetime.fromtimestamp(now / 1000, UTC).replace(tzinfo=None)
            weekly = Recurrence(first=first, time_zone="UTC")
            events.append(plan_series(scribe.new_id("s"), plan, weekly, now))
            series = evolve_series(None, events[0])
        due = due_occurrences(series, now)[0]
        series = self._series[plan.name] = evolve_series(series, due)
        scribe.write(series.id, [*events, due])
        self._contest(Announced(due.tournament, plan, due.starts_at, SECRET, series.id), players)
        if last:
            scribe.write(
                series.id, [end_series(series, (), self._clock.now())], "person", DIRECTOR_ID
            )

    def _contest(self, announced: Announced, players: int) -> None:
        contest = Contest(self._scribe, announced, DIRECTOR_ID)
        contest.enter(self._turn_up(players))
        contest.play()
        contest.dispute()
        contest.finish()

    def _import(self, count: int) -> None:
        """Of hands played at home during the week, so their times are out of the log's order."""
        scribe, checked = self._scribe, []
        for number in range(count):
            deal = scribe.any_deal(self._random.choice(list(GAMES)))
            at = (self._clock.now() - self._random.randrange(6 * DAY)) // 1000
            played = {"players": self._turn_up(4), "played_at": datetime.fromtimestamp(at, UTC)}
            checked.append(check(number, Record(deal, actions_in(play_of(deal)), **played), UTC))
        with closing(Importer(scribe.club)) as importer:
            importer.store(checked)
        scribe.hands += len(checked)
        scribe.seal()
