"""Every query on the read models. None of them returns anything of a hand that is not open."""

from sqlalchemy import Engine

from projections.careers import CareerQueries
from projections.cases import CaseQueries
from projections.finding import HandFinder
from projections.hands import HandQueries
from projections.ledger import LedgerQueries
from projections.players import PlayerQueries
from projections.roles import MemberQueries
from projections.rooms import RoomQueries
from projections.series import SeriesQueries
from projections.settings import SettingsQueries
from projections.standings import StandingQueries
from projections.statements import StatementQueries
from projections.tournaments import TournamentQueries


class Reads:
    def __init__(self, engine: Engine) -> None:
        self.settings = SettingsQueries(engine)
        self.players = PlayerQueries(engine)
        self.members = MemberQueries(engine)
        self.hands = HandQueries(engine)
        self.finder = HandFinder(engine)
        self.careers = CareerQueries(engine)
        self.ledger = LedgerQueries(engine)
        self.tournaments = TournamentQueries(engine)
        self.standings = StandingQueries(engine)
        self.series = SeriesQueries(engine)
        self.cases = CaseQueries(engine)
        self.rooms = RoomQueries(engine)
        self.statements = StatementQueries(engine)
