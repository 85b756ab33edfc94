"""A running club for browsers to visit, and a player who taps whatever the hint says."""

import asyncio
from concurrent.futures import Future
from contextlib import contextmanager

from application.clock import Clock
from application.tables.table import BOT_PAUSE
from tests.browsing import serving


class QuickBots(Clock):
    """Real time, but bots do not wait, and a break can be `skipped`."""

    skipped = 0

    def now(self):
        return super().now() + self.skipped

    def after(self, milliseconds, call):
        return super().after(0 if milliseconds <= BOT_PAUSE else milliseconds, call)


@contextmanager
def open_hall(club):
    """Gives the address, and a way to run a coroutine on the server's loop."""
    loop = Future()

    async def run_club():
        async with club.running():
            loop.set_result(asyncio.get_running_loop())
            await asyncio.Event().wait()

    def call(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop.result(30)).result(30)

    with serving(club, run_club) as address:
        yield address, call


# In the page, since a round trip for each tap would take most of the tests' time.
_TAP = """async (turns) => {
  const find = (selector) => document.querySelector(selector);
  const until = async (seen) => {
    for (const end = Date.now() + 60000; !seen(); await new Promise((next) => setTimeout(next, 5)))
      if (Date.now() > end) throw new Error(`never happened: ${seen}`);
  };
  const over = () => !find("#result").hidden;
  const offered = () => find(".your-turn #actions button:enabled");
  for (; turns > 0; turns--) {
    await until(() => over() || offered());
    if (over()) return;
    if (find("[data-do=hint]")) {
      find("[data-do=hint]").click();
      await until(() => find("[data-do=play]:not(.idle)"));
    }
    (find("[data-do=play]") ?? find("#actions .bid") ?? offered()).click();
  }
}"""


def take_turns(page, turns=1_000):
    """Bids when it can and plays the hint, to the end of the hand or for so many turns."""
    page.evaluate(_TAP, turns)


def keep_playing(page):
    """The same, without waiting for it."""
    page.evaluate(f"void ({_TAP})(1000)")


def cards_shown(page):
    return page.locator("#hand .card").evaluate_all("all => all.map(card => card.dataset.card)")
