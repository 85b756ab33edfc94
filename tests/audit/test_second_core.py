"""A long log's read models are compared in a second process, with the same findings."""

import os

import pytest
from sqlalchemy import text

from application.audit import second_core
from application.audit.verify import verify_store
from application.worker import Worker


@pytest.fixture
def as_if_long(monkeypatch):
    """Gives the jobs that were sent to a second process."""
    jobs, submit = [], Worker.submit

    def noted(worker, *job):
        jobs.append(submit(worker, *job))
        return jobs[-1]

    monkeypatch.setattr(second_core, "LONG_LOG", 1)
    monkeypatch.setattr(second_core, "cores", lambda: 2)
    monkeypatch.setattr(Worker, "submit", noted)
    return jobs


def test_a_sound_store_gives_the_same_report(specimen, request):
    alone = verify_store(specimen.folder, specimen.url)
    jobs = request.getfixturevalue("as_if_long")
    assert verify_store(specimen.folder, specimen.url) == alone
    assert [job.result() for job in jobs] == [alone.view_rows]


@pytest.mark.parametrize("lost", [False, True])
def test_an_edited_total_is_named_even_if_the_process_is_lost(
    on_sqlite, as_if_long, monkeypatch, lost
):
    def add(points):
        with on_sqlite.views.begin() as db:
            db.execute(text("UPDATE view_totals SET points = points + :points"), {"points": points})

    if lost:
        submit = Worker.submit
        monkeypatch.setattr(Worker, "submit", lambda worker, *_: submit(worker, os._exit, 1))
    add(1)
    try:
        (fault,) = on_sqlite.faults()
    finally:
        add(-1)
    assert (fault.code, fault.parameters["column"]) == ("view_edited", "points")
    assert [job.exception() is not None for job in as_if_long] == [lost]
