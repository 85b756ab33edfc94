"""A plan as the texts of the event form, and back."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec import inspect
from msgspec.structs import asdict

from domain.errors import Malformed, Problem
from domain.game import Rules
from domain.games import GAMES
from tournaments.plan import DAY_IN_MINUTES, FEWEST_FOR_DUPLICATE, Plan, Stage, TieBreak
from web.inputs import choice, choices, kinds_in, number, plain, value_in

Values = dict[str, str]

_PLAN, _STAGE = kinds_in(Plan), kinds_in(Stage)


def _longest(kind: inspect.Type) -> int:
    assert isinstance(kind, inspect.VarTupleType) and kind.max_length
    return kind.max_length


STAGE_NUMBERS = range(1, _longest(_PLAN["stages"]) + 1)
TIE_BREAK_NUMBERS = range(1, len(get_args(TieBreak)) + 1)
UNITS = (DAY_IN_MINUTES, 60, 1)

# The rules that every game shares are the same in all tournaments.
HOUSE_RULES = {
    game.id: {
        rule: kind
        for rule, kind in kinds_in(game.rules_type).items()
        if rule not in Rules.__struct_fields__
    }
    for game in GAMES.values()
}

_FINAL_TABLE = Stage(rounds=1, cut=4)
PRESETS = {
    "swiss_final": (Stage(), _FINAL_TABLE),
    "swiss": (Stage(),),
    "fixed": (Stage(format="fixed", rounds=4),),
    "duplicate": (Stage(rounds=4, scoring="matchpoints"),),
    "knockout": (Stage(format="knockout"),),
    "trial": (Stage(rounds=2, hands=2),),
}
# What choosing a venue sets. A hall must print and post each seating before its clock starts.
BY_VENUE = {
    "online": {"odd_players": "fill", "automatic": "True"},
    "hall": {"odd_players": "byes", "automatic": "False"},
}

_SIMPLE = [
    name for name, kind in _PLAN.items() if isinstance(kind, inspect.IntType) or choices(kind)
]
_INPUTS_AT_FAULT = {
    "minimum_above_limit": "min_players",
    "limit_below_entries": "max_players",
    "check_in_before_registration": "check_in_minutes",
    "start_in_the_past": "date",
    "start_too_far": "date",
    "never_occurs": "until",
    "cut_grows": "stage{}-cut",
    "cannot_carry_over": "stage{}-carry_over",
    "duplicate_knockout": "stage{}-scoring",
    "duplicate_needs_two_tables": "stage{}-cut",
}


def blank_plan() -> Plan:
    return Plan(name="", game=next(iter(GAMES)), stages=PRESETS["swiss_final"])


# What choosing the first stage's scoring sets `min_players` to.
FEWEST_BY_SCORING = {
    scoring: FEWEST_FOR_DUPLICATE if Stage(scoring=scoring).duplicate else blank_plan().min_players
    for scoring in choices(_STAGE["scoring"])
}


def preset_values(stages: tuple[Stage, ...]) -> Values:
    return _stage_values(stages) | {"min_players": str(FEWEST_BY_SCORING[stages[0].scoring])}


def plan_values(plan: Plan) -> Values:
    values = {
        name: _text(getattr(plan, name)) for name in (*_SIMPLE, "name", "game", "description")
    }
    unit = next(unit for unit in UNITS if plan.registration_minutes % unit == 0)
    values["registration_minutes"] = str(plan.registration_minutes // unit)
    values["registration_unit"] = str(unit)
    values["prizes"] = "\n".join(plan.prizes)
    ranked = dict(enumerate(plan.tie_breaks, 1))
    values |= {f"tie_break{n}": ranked.get(n, "") for n in TIE_BREAK_NUMBERS}
    for game, rules in HOUSE_RULES.items():
        chosen = GAMES[game].house_rules(plan.rules if game == plan.game else {})
        values |= {f"{game}-{rule}": str(chosen[rule]) for rule in rules}
    return values | _stage_values(plan.stages)


def plan_in(form: Mapping[str, str]) -> Plan:
    """Not yet `checked`."""
    game = choice(form.get("game", ""), "game", GAMES)
    stages = [_stage_in(form, 1)]
    while len(stages) < len(STAGE_NUMBERS) and form.get(f"stage{len(stages) + 1}-format"):
        stages.append(_stage_in(form, len(stages) + 1))
    prizes = form.get("prizes", "").rstrip().splitlines()
    if len(prizes) > (most := _longest(_PLAN["prizes"])):
        raise Malformed("too_many_prizes", input="prizes", most=most)
    tie_breaks = (f"tie_break{n}" for n in TIE_BREAK_NUMBERS)
    return Plan(
        name=form.get("name", ""),
        description=form.get("description", ""),
        game=game,
        rules={r: value_in(form, f"{game}-{r}", kind) for r, kind in HOUSE_RULES[game].items()},
        stages=tuple(stages),
        prizes=tuple(prizes),
        tie_breaks=tuple(choice(form[n], n, get_args(TieBreak)) for n in tie_breaks if form.get(n)),
        **{name: _simple_term(form, name) for name in _SIMPLE},
    )


def input_at_fault(problem: Problem) -> str | None:
    """The form's field that a refusal is about."""
    told = problem.parameters
    if named := told.get("input") or told.get("field"):
        return "prizes" if named == "prize" else str(named)
    if problem.code == "duplicate_needs_two_tables" and told["stage"] == 1:
        return "min_players"
    return _INPUTS_AT_FAULT.get(problem.code, "").format(told.get("stage")) or None


def _stage_values(stages: tuple[Stage, ...]) -> Values:
    """A stage that the plan lacks has no format, and is ready to become a final table."""
    values: Values = {}
    for n in STAGE_NUMBERS:
        terms = asdict(stages[n - 1]) if n <= len(stages) else asdict(_FINAL_TABLE) | {"format": ""}
        values |= {f"stage{n}-{name}": _text(terms[name]) for name in _stage_terms(n)}
    return values


def _stage_terms(n: int) -> list[str]:
    return [name for name in _STAGE if n > 1 or name not in ("cut", "carry_over")]


def _stage_in(form: Mapping[str, str], n: int) -> Stage:
    hidden = ("rounds", "carry_over") if form.get(f"stage{n}-format") == "knockout" else ()
    shown = [name for name in _stage_terms(n) if name not in hidden]
    return Stage(**{name: value_in(form, f"stage{n}-{name}", _STAGE[name]) for name in shown})


def _simple_term(form: Mapping[str, str], name: str) -> Any:
    if name == "registration_minutes":
        unit = choice(form.get("registration_unit", ""), name, UNITS)
        return number(form.get(name, ""), name, _PLAN[name], unit)
    if name == "round_minutes" and not plain(form.get(name, "")):
        return None
    return value_in(form, name, _PLAN[name])


def _text(value: object) -> str:
    return "" if value is None else str(value)
