"""Going on after a restore. What was lost may have shown any deal, and the secret itself."""

from collections.abc import Sequence

from domain.errors import Refused
from domain.events import Event
from domain.text import clean_text
from tournaments import events as e
from tournaments.commands.base import Command, require
from tournaments.commands.play import finished_boards
from tournaments.commands.roster import LONGEST_WORDS
from tournaments.evolve import evolve
from tournaments.state import BEFORE_START, STILL_IN, Tournament


def may_deal_more(t: Tournament) -> bool:
    """Before the start, the plan can still become one with deals."""
    return t.status in BEFORE_START or (t.status == "running" and t.plan.server_deals)


class RenewSecret(Command, frozen=True):
    """Play is paused first, and the hands in play are stopped."""

    secret: str
    backup_at: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live = t.live_round
        playing = t.status == "running" and t.paused_at is None
        if playing or not may_deal_more(t) or (live and any(one.in_play for one in live.tables)):
            raise Refused("not_due")
        renewed = e.SecretRenewed(self.secret, self.backup_at, now)
        skips_boards = live and live.terms.duplicate and not live.in_hall
        return [renewed, *(finished_boards(evolve(t, renewed)) if skips_boards else ())]


class CutAgain(Command, frozen=True):
    """The server chose the new secret knowing everyone's lucky words, so each may give new ones."""

    player: str
    words: str

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START, "running")
        if t.entrant(self.player).status not in STILL_IN:
            raise Refused("not_entered")
        if self.player not in (t.yet_to_cut or ()) or not t.plan.server_deals:
            raise Refused("no_new_words_now")
        return [e.Contributed(self.player, clean_text(self.words, "words", LONGEST_WORDS))]
