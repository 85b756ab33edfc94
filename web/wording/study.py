"""The words for finding and studying hands."""

from web.i18n import N_, Language, translated

PHRASES = {
    "replay_practice": N_("Practice · not scored"),
    "practise_again": N_("Try again from the same move"),
}

PROBLEMS = {
    "name_fits_nobody": N_("No player is called “%(name)s”."),
    "name_fits_several": N_("Several players fit “%(name)s”. Choose one."),
    "role_needs_player": N_("Name the player whose role it is."),
    "dates_reversed": N_("The last day is before the first."),
    "no_record_given": N_("Paste a record, or choose a file."),
    "no_such_record": N_("There is no record with that number. The text holds %(count)s."),
    "record_unreadable": N_("The record cannot be read. %(why)s"),
    "deals_differ": N_("These two hands were not dealt the same cards."),
    "too_often": N_("That is a lot in a short time. Try again in %(seconds)s seconds."),
    "too_many_move_comments": N_("This hand already has %(most)s comments."),
    "nothing_left_to_play": N_("The hand is over here. Go back to an earlier move."),
    "practice_full": N_("All %(most)s practice tables are taken. Try again in a few minutes."),
}

# The browser fills the `%(name)s` fields.
_LABELS = {
    "solving": N_("Working back from the last trick…"),
    "queued": N_("Hands to be reviewed before this one: %(ahead)s"),
    "better": N_("Better:"),
    "LJ": N_("★"),
    "BJ": N_("★★"),
    "try_it": N_("Play this card again yourself"),
    "at_move": N_("Move %(number)s"),
    "at_deal": N_("The cards are dealt"),
    "comment_on": N_("Your comment on move %(number)s"),
    "comment_on_deal": N_("Your comment on the deal"),
    "comments": N_("Comments"),
    "withdraw": N_("Remove"),
    "withdraw_it": N_("Remove this comment?"),
    "take_seat": N_("Play on from here as %(name)s"),
    "no_connection": N_("The server cannot be reached. Try again."),
}


def study_words(language: Language) -> dict[str, str]:
    return translated(language, _LABELS)
