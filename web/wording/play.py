"""The words for live play."""

from application.tables.setting import Phrase
from web.i18n import N_, Language, translated
from web.wording import filled, rooms, study

# What hosts say at their tables, and the labels of their buttons.
PHRASES = {
    **rooms.PHRASES,
    **study.PHRASES,
    "tournament_table": N_("Round %(round)s · Table %(table)s · Hand %(hand)s/%(hands)s"),
}

PROBLEMS = {
    "stale_move": N_("The table moved on before your move arrived, so it was not made."),
    "bot_has_seat": N_("A bot is playing this hand for you."),
    "kind_needed": N_("These cards can be played in two ways. Say which you mean."),
    "fine_not_accepted": N_("Leaving now is an escape, with a fine of %(fine)s. Confirm it first."),
    "no_seat_here": N_("You have no seat at this table."),
    "button_gone": N_("That can no longer be done."),
    "bad_command": N_("The command cannot be read: %(detail)s"),
    "command_too_long": N_("A command can have at most %(longest)s characters."),
    "too_fast": N_("Too many commands came at once."),
    "too_slow": N_("The connection could not keep up with the table."),
    "too_many_sockets": N_("You have more than %(most)s pages open, so this one was disconnected."),
    "too_many_spectators": N_("This table already has %(most)s spectators."),
    "table_closed": N_("Play at this table has ended."),
    "table_sealed": N_(
        "Other tables play the same cards, so nobody can watch this one. "
        "Each board's replay opens once every table has played it."
    ),
}

# The browser fills the `%(name)s` fields.
_LABELS = {
    "your_turn": N_("Your turn"),
    "waiting_for": N_("Waiting for %(name)s"),
    "play": N_("Play cards"),
    "bury": N_("Bury %(chosen)s/%(count)s"),
    "choose_burial": N_("Pick %(count)s to bury"),
    "choose_trumps": N_("Name trumps"),
    "last_trick": N_("Last trick"),
    "hint": N_("Hint"),
    "forced_bid": N_("Two jokers must bid 3"),
    "cannot_beat": N_("Nothing of yours beats it"),
    "choose_cards": N_("Tap the cards that you want to play."),
    "which_kind": N_("Play these cards as"),
    "seconds_left": N_("Seconds left"),
    "auto": N_("Auto"),
    "offline": N_("Offline"),
    "absent": N_("Away"),
    "bot": N_("Bot"),
    "empty_seat": N_("Empty seat"),
    "total": N_("Total %(total)s"),
    "bot_plays": N_("A bot is playing for you"),
    "bot_finishes": N_("A bot is finishing this hand for you"),
    "take_over": N_("Take over"),
    "paused": N_("The tournament is paused."),
    "watching": N_("You are watching"),
    "next_deal": N_("Next hand in %(seconds)s s"),
    "moving_on": N_("Continue (%(seconds)s)"),
    "arithmetic": N_("How it was scored"),
    "replay": N_("Watch the replay"),
    "dispute": N_("Dispute this hand"),
    "replay_later": N_("The replay opens once every table has played this board."),
    "close": N_("Close"),
    "cancel": N_("Cancel"),
    "stay": N_("Stay"),
    "leave": N_("Leave the table"),
    "leave_and_pay": N_("Leave and lose %(fine)s"),
    "escape_warning": N_("Leaving during a hand is an escape. The fine is %(fine)s points."),
    "absence_warning": N_(
        "Play goes on without you. If you are away for more than %(seconds)s seconds, "
        "it counts as an escape and is fined."
    ),
    "summoned": N_("Your table is ready: %(title)s"),
    "invite": N_("Invite"),
    "reconnect": N_("Reconnect"),
}


def play_words(language: Language) -> dict[str, str]:
    """What `static/play/` needs beyond the words of a drawn table."""
    return translated(language, _LABELS)


def say_phrase(phrase: Phrase, language: Language) -> str:
    return filled(PHRASES[phrase.code], phrase.parameters, language)
