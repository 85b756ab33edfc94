from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from application.log import store as store_module
from application.log.mapper import Tip, chain
from domain.chain import Stamped
from domain.errors import Refused
from domain.ids import derived_id
from domain.players import player_id
from projections import progress
from projections.ledger import LedgerBatch, totals
from sandayi.wiring import open_club
from tests.hands import HANDLES, deal_for, played_out, store_hand
from tests.views import assert_equal_to_rebuild, contents, open_hands


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    """So that pages end between a deal and its settlement."""
    monkeypatch.setattr(store_module, "PAGE_SIZE", 3)


def store_hands(club, count=6):
    sums = {"anshan": Counter(), "bendi": Counter()}
    for game, by_handle in sums.items():
        for number in range(count):
            _, settled = store_hand(club, game, str(number))
            by_handle.update(dict(zip(HANDLES, settled.scores, strict=True)))
    return {game: dict(by_handle) for game, by_handle in sums.items()}


def points(club):
    ranks = club.reads.ledger.ranks
    return {game: {r.handle: r.points for r in ranks(game)} for game in ("anshan", "bendi")}


def test_totals_are_the_sums_of_the_hands_and_equal_a_rebuild(either_club):
    sums = store_hands(either_club)
    either_club.follower.catch_up()
    either_club.follower.catch_up()

    assert points(either_club) == sums
    lines = either_club.reads.statements.lines(player_id("东"), "bendi").items
    assert (len(lines), sum(line.points for line in lines)) == (6, sums["bendi"]["东"])
    assert_equal_to_rebuild(either_club)


def test_places_and_titles_follow_the_totals(either_club):
    _, settled = store_hand(either_club, "bendi", "high stakes", rules={"stake": 100})
    either_club.follower.catch_up()

    ranks = either_club.reads.ledger.ranks("bendi")
    won = [(1, 300, "佃农")] + [(2, -100, "农奴")] * 3
    lost = [(1, 100, "乞丐")] * 3 + [(4, -300, "农奴")]
    expected = won if settled.outcome == "landlord_won" else lost
    assert [(rank.place, rank.points, rank.title) for rank in ranks] == expected
    assert [either_club.reads.ledger.ranks_of(rank.player)[0] for rank in ranks] == ranks


def test_an_unrated_hand_has_a_history_but_no_total(either_club):
    id, settled = store_hand(either_club, "anshan", "practice", rated=False)
    either_club.follower.catch_up()

    assert either_club.history(id).summary.scores == settled.scores
    assert either_club.reads.ledger.ranks("anshan") == []


def test_a_hand_in_play_is_not_shown(either_club):
    id, events = derived_id("h", "in play"), played_out(deal_for("bendi", "in play"))
    either_club.store.commit([chain(Tip(id), [Stamped(e, 1, "bot") for e in events[:-2]])])
    either_club.follower.catch_up()

    assert open_hands(either_club) == []
    with pytest.raises(Refused, match="not_found"):
        either_club.history(id)


def test_following_resumes_after_a_crash_in_mid_page(tmp_path, database_url, monkeypatch):
    write, pages = LedgerBatch.write, iter(range(100))

    def crash_on_the_fourth_page(batch, db):
        write(batch, db)
        if next(pages) == 3:
            raise KeyboardInterrupt

    with open_club(tmp_path, database_url) as club, monkeypatch.context() as patch:
        sums = store_hands(club)
        patch.setattr(LedgerBatch, "write", crash_on_the_fourth_page)
        with pytest.raises(KeyboardInterrupt):
            club.follower.catch_up()
        assert points(club) != sums
    with open_club(tmp_path, database_url) as club:
        assert points(club) == sums


def test_two_followers_never_count_a_hand_twice(tmp_path, database_url):
    with open_club(tmp_path, database_url) as one, open_club(tmp_path, database_url) as other:
        sums = store_hands(one, 15)
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda club: club.follower.catch_up(), [one, other]))
        assert points(one) == sums


def test_a_rebuild_mends_an_edited_total(either_club):
    sums = store_hands(either_club, 2)
    either_club.follower.catch_up()
    with either_club.databases.views.begin() as db:
        db.execute(totals.update().values(points=999))

    either_club.follower.rebuild()
    assert points(either_club) == sums


def test_read_models_from_other_code_rebuild_at_start_up(tmp_path, database_url):
    with open_club(tmp_path, database_url) as club:
        store_hands(club, 2)
        club.sealer.seal()
        club.follower.catch_up()
        expected = contents(club)
        with club.databases.views.begin() as db:
            db.execute(totals.delete())
            db.execute(progress.progress.update().values(shape="older"))
    with open_club(tmp_path, database_url) as club:
        assert contents(club) == expected
