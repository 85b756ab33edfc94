import json
import re
import socket
import subprocess
from collections import Counter
from contextlib import contextmanager

import httpx
import pytest

from sandayi.wiring import open_club
from tests.commands.running import COMMAND, parsed, run


@contextmanager
def started(*arguments, **options):
    """A real server process, and what it printed up to its address."""
    command = [*COMMAND, *map(str, arguments), "--port", "0", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as server:
        try:
            printed = ""
            while "The site is at" not in printed:
                line = server.stdout.readline()
                assert line, printed
                printed += line
            yield server, re.search(r"The site is at (\S+)", printed)[1], printed
        finally:
            server.terminate()
    assert server.returncode == 0


def where(folder, url):
    return ["--data", folder, *(["--database-url", url] if url else [])]


def test_the_demo_leaves_a_whole_club_whose_totals_are_the_sums_of_its_hands(
    tmp_path, database_url
):
    store = where(tmp_path, database_url)
    assert run("demo", "--players", 9, "--no-serve", *store).exit_code == 0

    assert run("verify", *store).exit_code == 0
    records = parsed(run("export", *store).stdout)
    assert any(action.endswith("escape") for r in records for action in r["actions"])
    for game in ("anshan", "bendi"):
        sums = Counter()
        for r in records:
            if r["game"] == game and r["rated"]:
                sums.update(dict(zip(r["players"], r["result"]["scores"], strict=True)))
        ranks = json.loads(run("ranks", "--game", game, "--json", *store).stdout)
        assert {rank["player"]: rank["points"] for rank in ranks} == dict(sums) != {}
    with open_club(tmp_path, database_url) as club:
        past = club.reads.tournaments.in_period("past").items
        assert {(t.game, t.duplicate) for t in past} == {("anshan", False), ("bendi", True)}
        assert club.reads.tournaments.in_period("coming").items
        dockets = [club.tournaments.state(t.id).docket for t in past]
        assert sorted((len(d.open_cases()), len(d.rulings)) for d in dockets) == [(0, 1), (1, 0)]

    refused = run("demo", "--no-serve", *store)
    assert (refused.exit_code, "already holds data" in refused.stderr) == (2, True)
    assert parsed(run("export", *store).stdout) == records


def test_a_seed_fixes_the_tournaments_but_not_the_links_or_later_deals(tmp_path):
    outputs, secrets = [], []
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        arguments = ("--players", 5, "--seed", seed, "--no-serve", "--data", tmp_path / name)
        outputs.append(run("demo", *arguments).stdout.split("Sign in", 1))
        with open_club(tmp_path / name) as club:
            coming = club.reads.tournaments.in_period("coming").items[0]
            secrets.append(club.tournaments.state(coming.id).secret)
    (standings, links), (same_standings, other_links), (other_standings, _) = outputs
    assert standings == same_standings != other_standings
    assert links != other_links and secrets[0] != secrets[1]


def test_the_demo_never_touches_the_club_in_the_environment(tmp_path):
    env = {"SANDAYI_DATA": str(tmp_path), "SANDAYI_DATABASE_URL": "not a database"}
    assert run("demo", "--players", 4, "--no-serve", env=env).exit_code == 0
    assert list(tmp_path.iterdir()) == []


def test_the_demo_serves_its_site_and_clears_up_after_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with started("demo", "--players", 4) as (_, site, printed):
        assert httpx.get(f"{site}/api/hands").json()["items"]
        links = re.findall(r"http://\S+/enter/\S+", printed)
        assert [httpx.get(link).status_code for link in links] == [200, 200]
        assert list(tmp_path.glob("sandayi-demo-*"))
    assert not list(tmp_path.glob("sandayi-demo-*"))


def test_a_new_club_is_private_and_prints_its_set_up_link(tmp_path, database_url):
    with started("serve", *where(tmp_path, database_url)) as (server, site, _):
        assert site.startswith("http://127.0.0.1:")
        assert httpx.get(f"{site}/api/hands").status_code == 401
        link = next(line for line in server.stdout if "/set-up/" in line).strip()
        assert httpx.get(link).status_code == 200

        if not database_url:  # On PostgreSQL it would stand by.
            second = subprocess.run(
                [*COMMAND, "serve", "--port", "0", "--lang", "en", *where(tmp_path, database_url)],
                capture_output=True,
                encoding="utf-8",
                timeout=60,
            )
            assert (second.returncode, "already running" in second.stderr) == (2, True)


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_port_in_use_is_named_before_anything_is_stored(tmp_path, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run(command, "--port", port, "--data", tmp_path)
    assert (result.exit_code, f"Port {port} is in use" in result.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []
