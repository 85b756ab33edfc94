"""Two directors have the same edit form open."""

import html
import re

import pytest

from tests.directing.desk import SATURDAY_AT_TWO, event_form, id_in, tell

pytestmark = pytest.mark.anyio


def typed_in(page):
    fields = re.findall(r'<input type="(?:text|hidden)" name="(.*?)" value="(.*?)"', page.text)
    return {name: html.unescape(value) for name, value in fields}


@pytest.mark.parametrize(("kind", "every"), [("tournaments", "once"), ("series", "week")])
async def test_a_stale_form_is_refused_and_comes_back_with_both_changes(director, kind, every):
    blank = event_form(every=every)
    id = id_in(await director.post("/direct/new", data=blank))
    edit = f"/direct/{kind}/{id}/edit"
    opened = blank | typed_in(await director.get(edit))

    async def stored():
        plan = (await director.get(f"/api/direct/{kind}/{id}")).json()["plan"]
        return plan["name"], plan["move_seconds"]

    await director.post(edit, data=opened | {"name": "迎春杯"})
    mistyped = await director.post(edit, data=opened | {"move_seconds": "很多"})
    stale = await director.post(edit, data=blank | typed_in(mistyped) | {"move_seconds": "45"})

    assert (stale.status_code, await stored()) == (409, ("迎春杯", 30))
    assert "Changed meanwhile: Name of the event<" in stale.text
    await director.post(edit, data=blank | typed_in(stale))
    assert await stored() == ("迎春杯", 45)


async def test_the_api_refuses_terms_that_undo_an_unseen_switch_to_manual(director):
    terms = {"plan": {"name": "周六赛", "game": "bendi"}, "starts_at": SATURDAY_AT_TWO}
    made = (await director.post("/api/direct/tournaments", json=terms)).json()
    address, later = f"/api/direct/tournaments/{made['id']}", {"starts_at": SATURDAY_AT_TWO + 1}
    switched = await tell(director, made["id"], "set_automatic", automatic=False)

    for seen, code in ((made, "edited_meanwhile"), (switched, None)):
        answer = await director.put(address, json=terms | later | {"edition": seen["edition"]})
        assert answer.json().get("code") == code


async def test_a_stale_form_with_a_damaged_memory_still_comes_back(director):
    id = id_in(await director.post("/direct/new", data=event_form(every="week", weekday2="true")))
    form = event_form(every="week", edition="7", shown="nothing=1&%")
    page = await director.post(f"/direct/series/{id}/edit", data=form)
    assert page.status_code == 409 and "Changed meanwhile" in page.text


async def test_a_field_that_both_changed_shows_what_the_other_put(director):
    edit = (
        f"/direct/tournaments/{id_in(await director.post('/direct/new', data=event_form()))}/edit"
    )
    opened = event_form() | typed_in(await director.get(edit))
    await director.post(
        edit, data=opened | {"name": "迎春杯", "stage1-format": "fixed", "time": "15:00"}
    )
    mine = {"name": "元宵杯", "stage1-format": "knockout", "time": "15:00"}

    page = await director.post(edit, data=opened | mine)
    assert re.findall("The other director put: (.*?)<", page.text) == ["迎春杯", "Fixed schedule"]
    assert typed_in(page)["name"] == "元宵杯"
