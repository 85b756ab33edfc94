"""The demo's events."""

from datetime import datetime, time, timedelta

from domain.club import ClubSettings
from tournaments.plan import FEWEST_FOR_DUPLICATE, Plan, Stage
from tournaments.series import Recurrence

SETTINGS = ClubSettings("三打一演示俱乐部", public=True)

_PRIZES = ("冠军奖杯", "亚军奖牌", "季军奖牌")
_SATURDAY = 5


def anshan_open() -> Plan:
    return Plan(
        name="鞍山三打一公开赛",
        game="anshan",
        stages=(Stage(rounds=4, hands=4), Stage(rounds=1, hands=4, cut=4, carry_over=True)),
        prizes=_PRIZES,
        check_in_minutes=0,
        break_seconds=0,
    )


def bendi_duplicate(players: int) -> Plan:
    """With a single table there is nothing to compare, so it is played for points."""
    duplicate = players >= FEWEST_FOR_DUPLICATE
    return Plan(
        name="本地斗地主复式赛" if duplicate else "本地斗地主积分赛",
        game="bendi",
        stages=(Stage(rounds=3, hands=4, scoring="matchpoints" if duplicate else "points"),),
        prizes=_PRIZES,
        min_players=min(players, FEWEST_FOR_DUPLICATE),
        check_in_minutes=0,
        break_seconds=0,
        protest_minutes=0,
    )


def saturday_series(now: int) -> tuple[Plan, Recurrence]:
    today = datetime.fromtimestamp(now / 1000, SETTINGS.zone).date()
    saturday = today + timedelta((_SATURDAY - today.weekday()) % 7 or 7)
    plan = Plan(
        name="周六例赛",
        game="anshan",
        stages=(Stage(rounds=5, hands=8), Stage(rounds=1, hands=8, cut=4)),
        prizes=_PRIZES,
        registration_minutes=8 * 24 * 60,
    )
    return plan, Recurrence(
        first=datetime.combine(saturday, time(14)), time_zone=SETTINGS.time_zone
    )
