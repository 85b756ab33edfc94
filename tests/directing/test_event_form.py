import re
from datetime import datetime

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from domain.club import ClubSettings
from domain.errors import Problem
from domain.games import GAMES
from tests.clock import DAY, HOUR, NEW_YEAR, SECOND
from tests.directing.desk import SATURDAY_AT_TWO, event_form, id_in, tell
from tests.events import add_players, announce, plan_for, settle
from tournaments.plan import Plan, Stage, checked
from tournaments.series import Recurrence
from web.directing.dates import when_in, when_values
from web.directing.plan_form import (
    HOUSE_RULES,
    PRESETS,
    input_at_fault,
    plan_in,
    plan_values,
    preset_values,
)
from web.inputs import choices, kinds_in
from web.wording.tournaments import TIE_BREAKS

pytestmark = pytest.mark.anyio

FULL_WIDTH = {ord(char): ord(char) + 0xFEE0 for char in "0123456789-:"}


def simple_terms(kinds):
    return {
        name: st.sampled_from(choices(kind)) if choices(kind) else st.integers(kind.ge, kind.le)
        for name, kind in kinds.items()
        if choices(kind) or isinstance(kind, inspect.IntType)
    }


@st.composite
def plans(draw):
    game = draw(st.sampled_from(list(GAMES)))
    by_rounds = {"format": st.sampled_from(["swiss", "fixed"])}
    later = st.builds(Stage, **simple_terms(kinds_in(Stage)) | by_rounds)
    first = msgspec.structs.replace(draw(later), cut=None, carry_over=False)
    return Plan(
        name=draw(st.text()),
        game=game,
        rules=draw(st.fixed_dictionaries(simple_terms(HOUSE_RULES[game]))),
        stages=(first, *draw(st.lists(later, max_size=4))),
        tie_breaks=tuple(draw(st.lists(st.sampled_from(list(TIE_BREAKS)), unique=True))),
        prizes=draw(st.sampled_from([(), ("奖杯", "", "大米 10 斤")])),
        **draw(st.fixed_dictionaries(simple_terms(kinds_in(Plan)))),
    )


@settings(max_examples=60)
@given(plans())
def test_any_plan_comes_back_from_the_form_even_typed_full_width(plan):
    values = plan_values(plan)
    numbers = [n for n, v in values.items() if re.search("_(minutes|score|players)|hands", n)]
    assert plan_in(values | {n: values[n].translate(FULL_WIDTH) for n in numbers}) == plan


@settings(max_examples=150)
@given(st.sampled_from(sorted(event_form())), st.text(max_size=12) | st.integers().map(str))
def test_whatever_is_typed_is_taken_or_refused_by_a_field_of_the_form(name, typed):
    form = event_form(every="week") | {name: typed}
    try:
        checked(plan_in(form)), when_in(form, ClubSettings(), NEW_YEAR)
    except Problem as problem:
        assert input_at_fault(problem) in form


def test_a_recurrence_comes_back_from_the_form():
    first = datetime.fromisoformat("2027-01-05T19:30")
    rule = Recurrence(
        first=first,
        time_zone="Asia/Shanghai",
        interval=2,
        weekdays=(1, 6),
        until=first.date().replace(month=6),
    )
    assert when_in(when_values(rule, ClubSettings()), ClubSettings(), NEW_YEAR) == rule


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_can_be_announced_as_it_is(preset):
    assert checked(plan_in(event_form() | preset_values(PRESETS[preset]))).stages == PRESETS[preset]


async def test_the_page_has_a_field_for_every_term(director):
    shown = set(re.findall(r'name="([^"]+)"', (await director.get("/direct/new")).text))
    assert set(event_form()) - shown == set()
    assert set(Plan.__struct_fields__) - shown == {"rules", "stages", "tie_breaks"}


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"stage1__rounds": "五"}, "stage1-rounds", "Number of rounds: Please type a whole number"),
        ({"game": "bendi", "bendi__cap": "2"}, "bendi-cap", "in a hand: Please type a whole"),
        ({"stage1__scoring": "mean"}, "min_players", "Fewest players: Stage 1 is duplicate"),
        ({"stage2__scoring": "mean"}, "stage2-cut", "Players who qualify: Stage 2 is duplicate"),
        ({"date": "2026-12-31"}, "date", "Date: That starting time has already passed"),
        ({"date": "2999-12-31", "every": "day"}, "date", "Date: The start can be at most 5"),
        ({"time": "25:00"}, "time", "Starting time: Please give a time"),
        ({"every": "week", "until": "2026-01-01"}, "until", "Last date: With these dates"),
    ],
)
async def test_a_refusal_keeps_the_typing_and_names_the_field(club, director, typed, field, words):
    form, end = event_form(name="<b>迎春杯</b>", **typed), club.store.end()

    page = await director.post("/direct/new", data=form)

    assert page.status_code in (400, 409) and club.store.end() == end
    assert words in page.text and 'value="&lt;b&gt;迎春杯&lt;/b&gt;"' in page.text
    at_fault = re.search(r'class="at-fault".*?name="(.*?)" value="(.*?)"', page.text, re.S)
    assert at_fault.groups() == (field, form[field])


@pytest.mark.parametrize("every", ["once", "week"])
async def test_a_form_sent_twice_creates_one_event(club, director, every):
    form = event_form(key="a form", every=every, time="１４：００")
    first, end = id_in(await director.post("/direct/new", data=form)), club.store.end()

    again = await director.post("/direct/new", data=form)
    changed = await director.post("/direct/new", data=form | {"name": "另一场"})

    assert id_in(again) == first and club.store.end() == end
    assert "already announced an event" in changed.text and 'value="a form"' not in changed.text
    assert club.reads.tournaments.in_period("coming").items[0].starts_at == SATURDAY_AT_TWO


async def test_dates_are_previewed_on_the_clubs_wall_clock(club, director):
    await club.accounts.members.change_settings(ClubSettings("Club", "Europe/London"))
    form = event_form(date="2027-03-20", every="week")

    preview = await director.get("/direct/dates", params=form)
    series = club.calendar.state(id_in(await director.post("/direct/new", data=form)))

    assert "Sat 27 Mar 2027 14:00" in preview.text and "Sat 3 Apr 2027 14:00" in preview.text
    _, before, after, _ = series.occurrences.values()
    assert after - before == 7 * DAY - HOUR


async def test_editing_keeps_the_check_ins_unless_the_time_moves(club, director):
    players = await add_players(club, 1, bot=False)
    id = await announce(club, plan_for(check_in_minutes=90), players, HOUR + 7 * SECOND)
    await settle(club)
    await tell(director, id, "check_in_players", players=players)
    form = event_form(name="改名", date="2027-01-01", time="09:00")

    await director.post(f"/direct/tournaments/{id}/edit", data=form)
    renamed = club.tournaments.state(id)
    await director.post(
        f"/direct/tournaments/{id}/edit", data=form | {"time": "10:00", "edition": 1}
    )
    moved = club.tournaments.state(id)

    assert (renamed.plan.name, renamed.entrants[players[0]].checked_in) == ("改名", True)
    assert (moved.starts_at, moved.entrants[players[0]].checked_in) == (NEW_YEAR + 2 * HOUR, False)


async def test_a_copy_has_the_same_terms_a_week_later(club, director):
    id = await announce(club, plan_for("bendi", rules={"stake": 15}))
    page = (await director.get("/direct/new", params={"copy": id})).text
    typed = dict(re.findall(r'name="(.*?)" value="(.*?)"', page))
    assert [typed[name] for name in ("bendi-stake", "date", "time")] == [
        "15",
        "2027-01-08",
        "09:00",
    ]


async def test_a_series_is_changed_and_then_ended(club, director):
    id = id_in(await director.post("/direct/new", data=event_form(every="week")))
    coming = list(club.calendar.state(id).occurrences)

    await director.post(f"/direct/series/{id}/edit", data=event_form(every="week", name="例赛"))
    assert {club.tournaments.state(one).plan.name for one in coming} == {"例赛"}

    await director.post(f"/direct/series/{id}/end")
    assert {club.tournaments.state(one).status for one in coming} == {"cancelled"}
    assert "This series has ended" in (await director.get(f"/direct/series/{id}")).text
    assert (await director.post(f"/direct/series/{id}/end")).status_code == 409


async def test_the_api_announces_and_changes_events_and_series(club, director):
    plan = {"name": "周六赛", "game": "bendi"}
    event = {"plan": plan, "starts_at": SATURDAY_AT_TWO}
    weekly = {"plan": plan, "recurrence": {"first": "2027-01-02T14:00:00", "time_zone": "UTC"}}

    for path, body in [("/api/direct/tournaments", event), ("/api/direct/series", weekly)]:
        made, twice = [await director.post(path, json=body | {"key": "k"}) for _ in range(2)]
        assert (made.status_code, twice.json()["code"]) == (201, "already_announced")
        renamed = body | {"plan": plan | {"name": "改名"}}
        changed = await director.put(f"{path}/{made.json()['id']}", json=renamed)
        assert changed.json()["plan"]["name"] == "改名"

    assert len((await director.get("/api/direct/tournaments")).json()) == 5
    await director.delete(f"/api/direct/series/{made.json()['id']}")
    assert len((await director.get("/api/direct/tournaments")).json()) == 1


@pytest.mark.parametrize(
    ("path", "when"),
    [
        ("tournaments", {"starts_at": -1}),
        ("tournaments", {"starts_at": SATURDAY_AT_TWO // 1000}),
        ("tournaments", {"starts_at": SATURDAY_AT_TWO * 1000}),
        ("tournaments", {"starts_at": 10**30}),
        ("series", {"recurrence": {"first": "0001-01-01T00:00:00", "time_zone": "UTC"}}),
        ("series", {"recurrence": {"first": "2999-12-31T00:00:00", "time_zone": "UTC"}}),
        ("series", {"recurrence": {"first": "2027-01-02T14:00:00", "time_zone": "Mars"}}),
    ],
)
async def test_the_api_refuses_times_out_of_range(club, director, path, when):
    end, body = club.store.end(), {"plan": {"name": "赛", "game": "anshan"}, **when}
    response = await director.post(f"/api/direct/{path}", json=body)
    assert response.status_code in (400, 409) and club.store.end() == end


async def test_a_series_refuses_a_time_zone_as_the_settings_do(director):
    recurrence = {"first": "2027-01-02T14:00:00", "time_zone": "Factory"}
    body = {"plan": {"name": "赛", "game": "anshan"}, "recurrence": recurrence}
    assert (await director.post("/api/direct/series", json=body)).json()["code"] == "bad_time_zone"
