"""What a club's users see of it, in a form that does not depend on how it is worked out."""

from application.audit.statements import standing_lines
from application.roster.contacts import Contacts


def standings_in(lines):
    return [[line.place, line.name, line.score] for line in lines]


def observed(club, tournaments):
    states = {name: club.tournaments.state(id) for name, id in tournaments.items()}
    contacts = Contacts(club.databases.accounts).of()
    return {
        "club": club.reads.settings.get().name,
        "ranks": {
            game: [[one.handle, one.points, one.hands] for one in club.reads.ledger.ranks(game)]
            for game in ("anshan", "bendi")
        },
        "statuses": {name: t.status for name, t in states.items()},
        "standings": {name: standings_in(standing_lines(t)) for name, t in states.items()},
        "contacts": [[one.phone, one.number] for one in contacts.values()],
    }
