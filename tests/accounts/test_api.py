from urllib.parse import quote

import pytest

from sandayi.commands.admin_link import admin_link
from tests.accounts.people import HALL, app_client, new_person, secret_in
from tests.accounts.signing import PASSWORD, refused, user
from web.app import create_app

pytestmark = pytest.mark.anyio


def script(app, token=None):
    """A client that, unlike a browser, sends no Origin and no cookie."""
    client = app_client(app)
    client.headers = {"authorization": f"Bearer {token}"} if token else {}
    return client


async def signed_in_by(app, path, **body):
    return script(app, (await script(app).post(path, json=body)).json()["token"])


async def test_a_club_can_be_run_through_the_api_alone(club, app):
    settings = {"name": "棋牌社", "time_zone": "UTC", "public": False}
    secret = secret_in(club.accounts.set_up_link())
    boss = await signed_in_by(
        app, "/api/set-up", secret=secret, settings=settings, name="王芳", password=PASSWORD
    )
    assert (await boss.get("/api/settings")).json() == settings
    nowhere = await boss.put("/api/settings", json={**settings, "time_zone": "../etc/passwd"})
    assert nowhere.json()["code"] == "bad_time_zone"

    added = await boss.post("/api/members", json={"names": [f"选手{n:02}" for n in range(60)]})
    id = added.json()["members"][-1]["id"]
    await boss.put(f"/api/members/{id}/role", json={"role": "director"})
    link = (await boss.post(f"/api/members/{id}/code")).json()
    director = await signed_in_by(app, "/api/enter", secret=secret_in(link["url"]))
    pages = [(await director.get("/api/members", params={"page": n})).json() for n in (1, 2)]
    assert [(len(page["items"]), page["more"]) for page in pages] == [(50, True), (11, False)]
    listed = {"id": id, "handle": "选手59", "role": "director"}
    assert pages[0]["items"][1] == {**listed, "has_password": False, "has_code": True}

    code = (await director.post("/api/join-code")).json()["code"]
    await signed_in_by(app, "/api/sign-up", join_code=code, name="李强", password=PASSWORD)
    player = await signed_in_by(app, "/api/sign-in", name="李强", password=PASSWORD)
    assert (await player.get("/api/account")).json()["handle"] == "李强"
    await player.post("/api/sign-out")
    await boss.delete(f"/api/members/{id}/code")
    assert [(await one.get("/api/account")).status_code for one in (player, director)] == [401] * 2


async def test_a_token_is_shown_once_and_revoked_only_by_its_owner(club, app):
    owner, other = [app_client(app, await new_person(club, name)) for name in ("王芳", "李强")]
    made = (await owner.post("/api/account/tokens", json={"label": "bot"})).json()
    bot, path = script(app, made.pop("token")), f"/api/account/tokens/{made['id']}"

    assert (await other.delete(path)).status_code == 404
    assert (await bot.get("/api/account/tokens")).json() == [made]
    await owner.delete(path)
    assert (await bot.get("/api/account")).status_code == 401


def test_openapi_describes_tokens(app):
    document = app.openapi()
    assert document["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert document["paths"]["/api/account"]["get"]["security"] == [{"token": []}]
    assert "security" not in document["paths"]["/api/sign-in"]["post"]


async def test_a_code_holds_an_address_that_phones_reach_or_says_that_it_does_not(club, app):
    director = await new_person(club, "李强", "director")

    async def join_link(address):
        link = (await app_client(app, director, address).get("/api/join-code")).json()["link"]
        return link["url"].partition("/join/")[0], link["reaches_phones"]

    assert await join_link(HALL) == (HALL, True)
    assert await join_link("http://localhost:8000") == ("http://localhost:8000", False)
    app.state.hall_address = HALL
    assert await join_link("http://127.0.0.1:8000") == (HALL, True)


async def test_admin_link_survives_a_preview_and_works_once(club, app, capsys):
    def printed(name=None, folder=club.databases.folder):
        admin_link(name, HALL, folder, None, "en")
        return capsys.readouterr().out.strip()

    with refused("no_club_here"):
        printed(folder=club.databases.folder / "mistyped")
    assert printed().startswith(HALL + "/set-up/")
    boss, _ = [await new_person(club, name, "administrator") for name in ("王芳", "李强")]
    await club.accounts.change_password(user(club, boss.session), "", "forgotten", "hall")
    with refused("which_administrator"):
        printed()
    link, client = printed("王芳"), app_client(app)

    assert [(await client.get(link)).status_code for _ in range(2)] == [200, 200]
    assert [(await client.post(link)).status_code for _ in range(2)] == [303, 404]
    await client.post("/account", data={"password": PASSWORD})
    assert await club.accounts.sign_in("王芳", PASSWORD, "hall")


@pytest.mark.parametrize("text", ["", "\0", "<b>%(x)s{{ 1 }}", "\U0001f0a1" * 2_000], ids=range(4))
async def test_odd_text_in_any_field_is_refused_or_stays_text(either_club, text):
    boss = await new_person(either_club, "王芳", "administrator")
    client = app_client(create_app(either_club), boss)
    names = ("name", "names", "label", "club_name", "time_zone", "current", "next", "role")
    form = dict.fromkeys(names, text) | {"code": either_club.accounts.join_code()}
    part = quote(text[:100], safe="") or "-"

    responses = [await client.get("/members", params={"q": text[:100]})]
    for path in (
        *("/members/add", "/settings", "/account/tokens", f"/members/{part}", f"/enter/{part}"),
        *(f"/members/{boss.id}/role", f"/account/tokens/{part}/revoke", f"/set-up/{part}"),
        *("/account", "/sign-in", "/sign-up"),
    ):
        responses.append(await client.post(path, data=form | {"password": text * 8}))

    assert [one.url for one in responses if one.status_code >= 500 or "<b>" in one.text] == []
