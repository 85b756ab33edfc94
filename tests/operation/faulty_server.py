"""`sandayi serve` with one more route, which fails in every way that Python reports a failure.

Each failure's text holds the request with its credentials, the database's URL, the secrets of the
tournaments and the hands in play.
"""

import asyncio
import logging
import threading
from contextlib import closing, suppress

from fastapi import Request

from application.worker import Worker, WorkerLost
from sandayi.cli import main
from web.api.status import router


def fail(text):
    raise ValueError(text)


class FailsWhenDropped:
    def __init__(self, text):
        self.text = text

    def __del__(self):
        fail(self.text)


@router.get("/fail/enter/{secret}")
async def fail_everywhere(request: Request) -> None:
    club = request.app.state.club
    hands = [table.hand.stream.state for table in club.tables.by_id.values() if table.hand]
    secrets = [stream.state.secret for stream in club.tournaments.unfinished.values()]
    text = repr((secrets, club.databases.url, request.url, request.headers, hands))
    assert hands and secrets

    async def task():
        fail(text)

    thread = threading.Thread(target=fail, args=[text])
    thread.start()
    thread.join()
    FailsWhenDropped(text)
    asyncio.get_running_loop().call_soon(fail, text)
    await asyncio.wait([asyncio.create_task(task())])
    with closing(Worker(0)) as worker, suppress(WorkerLost):
        await asyncio.wrap_future(worker.submit(int, text))
    logging.getLogger("library").warning("At %s: %r %r", str(request.url), hands, KeyError(text))
    try:
        fail(text)
    except ValueError as error:
        raise ExceptionGroup(text, [LookupError(text)]) from error


if __name__ == "__main__":
    main()
