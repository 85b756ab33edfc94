"""A real browser, and a real server for it to visit.

def test_home(club, open_page):
    with serving(club) as address:
        page = open_page(address + "/", language="en")
"""

import asyncio
import os
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}
_FEATURES_OFF = [
    # Each new window would load the address bar's own pages, which costs more than most tests.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Chromium heeds only the last such list, so this repeats what Playwright turns off.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning"),
]
QUIET = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    f"--disable-features={','.join(_FEATURES_OFF)}",
]


@contextmanager
def serving(club, *background):
    """Serves the club on a free loopback port, and runs each `background()` beside it."""
    import uvicorn

    from web.app import create_app
    from web.live.direct import DirectSocket

    config = uvicorn.Config(
        create_app(club), log_level="warning", timeout_graceful_shutdown=1, ws=DirectSocket
    )
    server = uvicorn.Server(config)

    async def serve(listener):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work()) for work in background]
            await server.serve([listener])
            for task in tasks:
                task.cancel()

    # Already listening, so that a request made before the server is up just waits.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        thread = threading.Thread(target=lambda: asyncio.run(serve(listener)))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


_launched = ExitStack()


@cache
def _chromium():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    _launched.callback(_chromium.cache_clear)
    playwright = _launched.enter_context(sync_playwright())
    return playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def browser():
    return _chromium()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """One browser serves a run of tests. Its event loop would be in the way of any other test."""
    try:
        return (yield)
    finally:
        if nextitem is None or "browser" not in nextitem.fixturenames:
            _launched.close()


@pytest.fixture
def open_page(browser):
    """Opens an address in a fresh browser profile. Any console error fails the test."""
    contexts, errors = [], []

    def note(message):
        # A page that was meant to answer 4xx is not a fault of the page.
        refused_page = "status of 4" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not refused_page:
            errors.append(message.text)

    def open_page(address, language="zh", viewport=PHONE, **options):
        contexts.append(browser.new_context(locale=language, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def overflows(page):
    """Whether the page is wider than its window."""
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
