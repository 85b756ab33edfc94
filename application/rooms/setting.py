"""What a room's table tells those who are at it."""

from collections.abc import Collection

from application.tables.setting import Phrase, Setting, Sitter
from domain.errors import Parameter
from domain.games import GAMES
from domain.rooms import ROOMS
from domain.sitting import PRACTICE, PRIVATE, Occupant, Sitting

MOVE_SECONDS = {PRIVATE: 60, PRACTICE: 120}
MOVE_SECONDS_IN_HALLS = 30


def is_queue(sitting: Sitting) -> bool:
    return sitting.room in ROOMS and ROOMS[sitting.room].hall == "queue"


def takes_guests(sitting: Sitting) -> bool:
    """Whether someone may come to this table and choose a seat."""
    return sitting.room != PRACTICE and not is_queue(sitting)


def title_of(sitting: Sitting) -> Phrase:
    if (room := ROOMS.get(sitting.room)) is None:
        return Phrase(f"{sitting.room}_table")
    place: dict[str, Parameter] = {"hall": room.hall, "number": sitting.number}
    if room.level and (rule := GAMES[room.game].stake_rule):
        return Phrase("staked_table", place | {"level": room.level, "stake": sitting.rules[rule]})
    return Phrase("hall_table", place)


def setting_of(
    id: str, sitting: Sitting, commitment: str, raised: Collection[str], keen: Collection[str]
) -> Setting:
    waiting, vacant = sitting.hand is None, len(sitting.vacancies)
    by_hand = takes_guests(sitting)

    def sitter(one: Occupant) -> Sitter:
        if one.bot or one.gone or not waiting:
            return Sitter(one.player, one.name, one.bot or one.gone, one.total)
        note, ready, buttons = None, None, []
        if one.player in raised:
            note, buttons = Phrase("raised" if by_hand else "ready"), ["lower_hand"] * by_hand
        else:
            ready = "raise_hand" if by_hand else "ready_to_play"
        if one.player == sitting.owner:
            buttons += ["add_bots"] if vacant else ["remove_bots"] * sitting.has_bots
        at_once = one.player in keen
        return Sitter(one.player, one.name, False, one.total, note, tuple(buttons), ready, at_once)

    notice = None
    if waiting and vacant:
        notice = Phrase("players_wanted", {"count": vacant})
    elif waiting and sitting.room != PRACTICE:
        notice = Phrase("players_ready", {"count": 4 - len(sitting.people) + len(raised)})
    return Setting(
        game=sitting.game,
        title=title_of(sitting),
        home=f"/rooms/{sitting.room}" if sitting.room in ROOMS else "/rooms",
        seats=tuple(sitter(one) if one else None for one in sitting.seats),
        move_seconds=MOVE_SECONDS.get(sitting.room, MOVE_SECONDS_IN_HALLS),
        notice=notice,
        guest_buttons=("sit_down",) if vacant and by_hand else (),
        fines=sitting.room != PRACTICE,
        commitment=commitment,
        invitation=f"/rooms/tables/{id}" if vacant and sitting.room == PRIVATE else None,
    )
