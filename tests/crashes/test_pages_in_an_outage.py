import pytest

from tests.accounts.people import app_client

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("path", ["/", "/rules", "/api/hands"])
async def test_a_database_that_fails_gives_503_and_keeps_its_own_words(club, app, path):
    with club.databases.views.begin() as db:
        db.exec_driver_sql("DROP TABLE view_settings")

    response = await app_client(app).get(path, headers={"accept-language": "en"})
    assert response.status_code == 503
    assert "cannot be reached" in response.text and "view_settings" not in response.text
