"""What a director announces: the game, the format and the timetable. Frozen at the start."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.errors import Malformed
from domain.events import HouseRules
from domain.games import game_named
from domain.text import clean_text
from tournaments.seating import MAX_PLAYERS, MAX_ROUNDS

SECOND = 1_000
MINUTE = 60 * SECOND
DAY_IN_MINUTES = 24 * 60
FEWEST_FOR_DUPLICATE = 8
MOST_BOARDS = 64  # In one round.

Format = Literal["swiss", "fixed", "knockout"]
# The last two are duplicate: every table plays the same boards.
Scoring = Literal["points", "matchpoints", "mean"]
TieBreak = Literal["opponents", "table_wins", "hands_won", "best_round", "fewest_escapes"]

HeadCount = Annotated[int, Meta(ge=4, le=MAX_PLAYERS)]
Offset = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Stage(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A knockout ignores `rounds`: it goes on until one table is left."""

    format: Format = "swiss"
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 5
    hands: Annotated[int, Meta(ge=1, le=MOST_BOARDS)] = 8
    scoring: Scoring = "points"
    cut: HeadCount | None = None  # How many come in from the stage before.
    carry_over: bool = False

    @property
    def duplicate(self) -> bool:
        return self.scoring != "points"


class Plan(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A bye or a missed round scores the round's average plus `bye_score` or `make_up_score`."""

    name: str
    game: str
    venue: Literal["online", "hall"] = "online"  # A hall event is played with real cards.
    rules: HouseRules = {}
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=5)] = (Stage(),)
    tie_breaks: tuple[TieBreak, ...] = ("opponents", "hands_won")
    prizes: Annotated[tuple[str, ...], Meta(max_length=100)] = ()  # By place.
    description: str = ""
    min_players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] = 4
    max_players: HeadCount = MAX_PLAYERS
    # What an incomplete last table gets: substitutes and then bots, or nothing.
    odd_players: Literal["fill", "byes"] = "fill"
    bye_score: Offset = 0
    late_entry: bool = True
    make_up_score: Offset = 0
    # How long before the start each opens. With no check-in, all who registered play.
    registration_minutes: Annotated[int, Meta(ge=1, le=366 * DAY_IN_MINUTES)] = 7 * DAY_IN_MINUTES
    check_in_minutes: Annotated[int, Meta(ge=0, le=DAY_IN_MINUTES)] = 30
    round_minutes: Annotated[int, Meta(ge=1, le=DAY_IN_MINUTES)] | None = None
    break_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 60
    move_seconds: Annotated[int, Meta(ge=5, le=600)] = 30
    # How long a player may stay disconnected from a hand before it counts as an escape.
    grace_seconds: Annotated[int, Meta(ge=30, le=3_600)] = 180
    protest_minutes: Annotated[int, Meta(ge=0, le=7 * DAY_IN_MINUTES)] = 30
    # Otherwise the start, each seating, each round's end and the final result await the director.
    automatic: bool = True

    @property
    def server_deals(self) -> bool:
        return self.venue == "online" or any(stage.duplicate for stage in self.stages)


def checked(plan: Plan) -> Plan:
    """The plan with its texts tidied and every house rule filled in, or `Malformed`."""
    try:
        msgspec.convert(msgspec.to_builtins(plan), Plan)
    except msgspec.ValidationError as error:
        raise Malformed("bad_plan", detail=str(error)) from None
    if plan.rules.get("after_escape", "play_on") != "play_on":
        raise Malformed("tournaments_play_on")
    if plan.min_players > plan.max_players:
        raise Malformed("minimum_above_limit")
    if plan.check_in_minutes > plan.registration_minutes:
        raise Malformed("check_in_before_registration")
    for number in range(1, len(plan.stages) + 1):
        _check_stage(plan, number)
    return replace(
        plan,
        name=clean_text(plan.name, "name", 80),
        description=clean_text(plan.description, "description", 2_000, needed=False),
        prizes=tuple(clean_text(prize, "prize", 80, needed=False) for prize in plan.prizes),
        rules=game_named(plan.game).house_rules(plan.rules | {"after_escape": "play_on"}),
        tie_breaks=tuple(dict.fromkeys(plan.tie_breaks)),
    )


def _check_stage(plan: Plan, number: int) -> None:
    stage, before = plan.stages[number - 1], plan.stages[number - 2] if number > 1 else None
    if before is None:
        if stage.cut is not None or stage.carry_over:
            raise Malformed("first_stage_has_cut")
    elif stage.cut is None:
        raise Malformed("stage_needs_cut", stage=number)
    elif before.cut is not None and stage.cut > before.cut:
        raise Malformed("cut_grows", stage=number)
    elif stage.carry_over and (stage.scoring != before.scoring or stage.format == "knockout"):
        raise Malformed("cannot_carry_over", stage=number)
    # A score needs another table to be compared with.
    if stage.duplicate and stage.format == "knockout":
        raise Malformed("duplicate_knockout", stage=number)
    if stage.duplicate and (stage.cut or plan.min_players) < FEWEST_FOR_DUPLICATE:
        raise Malformed("duplicate_needs_two_tables", stage=number, least=FEWEST_FOR_DUPLICATE)
