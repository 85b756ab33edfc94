import json
import subprocess
import time
from collections import Counter
from itertools import count

import pytest

import sandayi
from application.log.mapper import Tip, chain
from application.records import checking
from application.records.checking import HANDS_AT_A_TIME
from application.records.importing import HANDS_A_COMMIT
from domain.chain import Stamped
from domain.hand import abandon, begin
from domain.ids import derived_id
from sandayi.wiring import open_club
from tests.commands.running import COMMAND, NAMES, lines, parsed, record, run
from tests.hands import deal_for, store_hand

TIME = "2027-01-09T14:05:00+08:00"


class Store:
    """One club, as the command line reaches it."""

    def __init__(self, folder, url=None):
        self.folder, self.url = folder, url
        self.options = ["--data", str(folder), "--database-url", url or ""]

    def run(self, *arguments, input=None):
        return run(*arguments, *self.options, input=input)

    def add(self, *records):
        """How many of them were new."""
        return json.loads(self.run("import", "-", "--json", input=lines(*records)).stdout)[
            "imported"
        ]

    def exported(self):
        return parsed(self.run("export").stdout)

    def totals(self, game="anshan"):
        ranks = json.loads(self.run("ranks", "--game", game, "--json").stdout)
        return {rank["player"]: rank["points"] for rank in ranks}

    def start_import(self, path):
        command = [*COMMAND, "import", path, "--json", *self.options]
        return subprocess.Popen(command, stdout=subprocess.PIPE)

    def open(self):
        return open_club(self.folder, self.url)


@pytest.fixture
def new_store(tmp_path, new_database):
    numbers = count()
    return lambda: Store(tmp_path / str(next(numbers)), new_database())


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "club")


def sums(records, game="anshan"):
    totals = Counter()
    for written in records:
        if written["game"] == game and written["rated"]:
            scores = sandayi.score(sandayi.parse(written)).scores
            totals.update(dict(zip(written["players"], scores, strict=True)))
    return dict(totals)


def many(amount):
    return [record(n % 5, players=[*NAMES[:3], f"选手{n}"]) for n in range(amount)]


def test_export_import_and_rebuild_keep_every_total(new_store):
    first, second = new_store(), new_store()
    with first.open() as club:
        played_here, settled = store_hand(club, "bendi", "played here")
    records = [
        *(record(n, game) for n in range(4) for game in ("anshan", "bendi")),
        record(4, id="club-7/3", played_at=TIME, players=["王芳#2", *NAMES[:3]]),
        record(5, rated=False),
        record(6, actions=["0 bid 50", "3 escape"]),
        record(7, actions=[f"{seat} pass" for seat in range(4)]),
    ]
    assert first.add(*records) == len(records)
    exported = first.exported()
    assert (exported[0]["id"], exported[0]["result"]["scores"]) == (played_here, [*settled.scores])
    for written, out in zip(records, exported[1:], strict=True):
        assert written.items() <= out.items()
    verdicts = parsed(run("score", "-", "--json", input=lines(*exported)).stdout)
    assert verdicts == [out["result"] for out in exported]

    assert second.add(*exported) == len(exported)
    assert second.run("rebuild").exit_code == 0
    assert second.exported() == exported
    for game in ("anshan", "bendi"):
        assert second.totals(game) == first.totals(game) == sums(exported, game)
    nameless = [out | {"id": None} for out in exported]
    assert [store.add(*exported, *nameless, *records) for store in (first, second)] == [0, 0]


def test_a_file_of_several_batches_is_stored_whole_and_once(tmp_path):
    store, records = Store(tmp_path / "club", None), many(HANDS_AT_A_TIME + 1)
    assert store.add(*records, records[0]) == len(records)
    assert store.totals() == sums(records)


def test_a_killed_import_resumes(new_store, tmp_path):
    store, records = new_store(), many(HANDS_A_COMMIT * 16)
    path = tmp_path / "hands.jsonl"
    path.write_text(lines(*records), "utf-8")
    with store.open() as club, store.start_import(path) as process:
        while club.store.end() < 1_000 and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    assert 0 < store.add(*records) < len(records)
    assert store.totals() == sums(records)


def test_two_imports_at_once_store_each_hand_once(new_store, tmp_path):
    store, records = new_store(), many(HANDS_A_COMMIT * 5)
    path = tmp_path / "hands.jsonl"
    path.write_text(lines(*records), "utf-8")
    processes = [store.start_import(path), store.start_import(path)]
    for process in processes:
        counts = json.loads(process.communicate()[0])
        assert counts["imported"] + counts["skipped"] == len(records)
    assert len(store.exported()) == len(records)
    assert store.totals() == sums(records)


@pytest.mark.parametrize(
    ("bad", "status", "cause"),
    [
        (record(actions=["1 pass"]), 1, "action 1, “1 pass”"),
        (record(actions=[]), 1, "not finished"),
        ("{oops", 2, "not valid JSON"),
        (record(players=None), 2, "“players” is missing"),
        (record(players=["王芳", " 王芳 ", "甲", "乙"]), 2, "王芳 is in two seats"),
        (record(players=["\0", *NAMES[:3]]), 2, "cannot be a name"),
        (json.dumps(record(id="\ud800")), 2, "“id” must be"),
    ],
    ids=range(7),
)
def test_one_bad_record_and_nothing_is_stored(store, bad, status, cause):
    result = store.run("import", "-", input=lines(record(), bad, record(1)))
    listed, summary = result.stderr.splitlines()
    assert result.exit_code == status
    assert listed.startswith("record 2, line 2: ")
    assert cause in listed
    assert summary == "Nothing was stored. Bad records: 1 of 3."
    with store.open() as club:
        assert club.store.is_empty()


def test_only_the_first_hundred_bad_records_are_listed(store):
    listed = store.run("import", "-", input=lines(*["x"] * 150)).stderr.splitlines()
    assert (len(listed), listed[-1]) == (102, "Nothing was stored. Bad records: 150 of 150.")


def backwards(cards):
    return " ".join(reversed(cards.split()))


def test_spelling_does_not_make_a_new_hand(store):
    plain = record(0, "bendi", played_at=TIME)
    respelled = plain | {
        "rules": {},
        "hands": [backwards(hand).lower() for hand in plain["hands"]],
        "actions": [
            a[:7] + backwards(a[7:]) if "play" in a and " as " not in a else a
            for a in plain["actions"]
        ],
        "played_at": "2027-01-09T06:05:00Z",
    }
    assert respelled["actions"] != plain["actions"]
    assert store.add(plain, respelled, plain | {"played_at": "2027/1/9 14:05"}) == 1


def test_any_real_difference_does(store):
    plain = record(0, "bendi", played_at=TIME)
    changes = [
        {},
        {"played_at": None},
        {"played_at": "2027-01-09T14:05:01+08:00"},
        {"players": NAMES[::-1]},
        {"rules": {"stake": 2}},
        {"actions": ["0 escape"]},
        {"id": "a"},
        {"id": "b"},
    ]
    assert store.add(*(plain | change for change in changes)) == len(changes)


@pytest.mark.parametrize("played_at", [None, TIME])
def test_a_record_with_no_id_matches_one_that_has(store, played_at):
    plain = record(played_at=played_at)
    assert store.add(plain | {"id": "a"}, plain, plain | {"id": "a"}) == 1
    assert store.add(plain) == 0
    assert store.add(plain | {"actions": ["0 escape"]}) == 1


def test_an_id_that_names_another_deal_is_skipped_with_a_warning(store):
    store.add(record(0, id="1"))
    result = store.run("import", "-", input=lines(record(1, id="1")))
    assert result.stdout == "Hands imported: 0. Already stored: 1. New players: 0.\n"
    assert result.stderr.startswith("Record 1 was skipped")


def test_hands_in_play_and_abandoned_ones_are_not_exported(store):
    deal = deal_for("anshan", "secret")
    with store.open() as club:
        finished, _ = store_hand(club, "anshan", "finished")
        for name, events in enumerate([[deal], [deal, *abandon(begin(deal), "p", "fire alarm")]]):
            stamps = [Stamped(event, 0, "system") for event in events]
            club.store.commit([chain(Tip(derived_id("h", str(name))), stamps)])
    assert [out["id"] for out in store.exported()] == [finished]


def test_ranks_are_best_first_with_titles(store):
    players = ["[red]甲", "乙", "丙", "丁"]
    store.add(record(0, "bendi", players=players, actions=["1 escape"]))
    ranks = json.loads(
        run("ranks", "--game", "bendi", "--json", env={"SANDAYI_DATA": str(store.folder)}).stdout
    )
    assert ranks[-1] == {"player": "乙", "points": -9, "title": "农奴"}
    first = store.run("ranks", "--game", "bendi").stdout.splitlines()[1]
    assert first.split() == ["1", "[red]甲", "0", "1", "Serf"]
    assert store.totals("anshan") == {}
    assert store.run("ranks", "--game", "go").exit_code == 2


def test_an_unusable_store_gets_a_message(store):
    result = run("rebuild", "--data", store.folder, "--database-url", "secret")
    assert (result.exit_code, "secret" in result.stderr) == (2, False)
    store.folder.mkdir(exist_ok=True)
    (store.folder / "events.sqlite3").write_text("not a database " * 100)
    result = store.run("export")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("The club's database cannot be used")


def test_records_are_matched_across_batches_while_another_process_folds(new_store, monkeypatch):
    monkeypatch.setattr(checking, "HANDS_AT_A_TIME", 2)
    store, plain = new_store(), [record(label, played_at=TIME) for label in range(8)]
    named = [one | {"id": f"id{number}"} for number, one in enumerate(plain)]
    # Each comes again without its id: one batch later, or two, or many.
    records = [*named[:4], *plain[2:4], *named[4:], *plain[4:6], *plain[:2], *plain[6:]]
    records.insert(10, plain[0] | {"id": "id7"})
    result = store.run("import", "-", "--json", input=lines(*records))
    assert json.loads(result.stdout)["imported"] == 8 and "11" in result.stderr
    assert store.totals() == sums(plain)
