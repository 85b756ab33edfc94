"""The words for registration lists, check-in and paper."""

from application.roster.model import LeftOut, place
from web.i18n import N_, Language, translate

VERDICTS = {
    "undecided": N_("Please choose"),
    "new": N_("New player"),
    "member": N_("Club member"),
    "entered": N_("Already entered"),
    "repeated": N_("Listed twice"),
    "disqualified": N_("Disqualified"),
}

PROBLEMS = {
    "list_too_long": N_("A tournament takes at most %(most)s entries, counting the waiting list."),
    "list_too_large": N_(
        "The list is too large. The limits are %(megabytes)s MB (%(unpacked)s MB unpacked), "
        "%(sheets)s sheets, %(rows)s rows, %(names)s names, and %(characters)s characters in a "
        "line or cell. Copy just the list into a new file."
    ),
    "list_unreadable": N_(
        "This file is not a list that can be read, or it is damaged or has a password. "
        "Save it as .xlsx or CSV, or paste the names."
    ),
    "list_empty": N_("No names were found in the list."),
    "list_which_sheet": N_(
        "Which sheet holds the list: %(sheets)s? Put the heading “Name” above the names."
    ),
    "list_bad_encoding": N_(
        "Row %(row)s has characters that cannot be read. Save the list as .xlsx or “CSV UTF-8”."
    ),
    "list_open_quote": N_("Row %(row)s opens a quotation mark that is never closed."),
    "list_name_columns": N_(
        "Row %(row)s, “%(text)s”: it is not clear which column holds the names. "
        "Put the heading “Name” above that column only."
    ),
    "list_extra_cells": N_(
        "Row %(row)s, “%(text)s”, has more cells than the header. Is there a comma in a name?"
    ),
    "list_no_name": N_("Row %(row)s, “%(text)s”, has no name. Add one, or delete the row."),
    "list_two_names": N_(
        "Row %(row)s, “%(text)s”, may name more than one person. Give each a row of their own, "
        "and put any remark in brackets."
    ),
    "list_not_a_name": N_(
        "Row %(row)s, “%(text)s”, does not look like a name. Leave only the name and the phone "
        "number, or delete the row."
    ),
    "list_unnumbered": N_(
        "Row %(row)s, “%(text)s”, has no number, unlike the other entries. Number it, or delete it."
    ),
    "list_bad_name": N_(
        "Row %(row)s: “%(text)s” cannot be a name, which has at most %(longest)s characters, "
        "holds no # and is not a bot's."
    ),
    "list_digits_lost": N_(
        "Row %(row)s: Excel has rounded a number to “%(text)s”. Use the original workbook, or set "
        "the column to Text and type the number again."
    ),
    "list_value_too_long": N_("Row %(row)s: “%(text)s” is longer than %(longest)s characters."),
    "list_number_twice": N_("Rows %(first)s and %(row)s give the number %(text)s to two people."),
    "list_undecided": N_("Row %(row)s: please say which %(name)s this is."),
    "list_player_twice": N_("%(name)s was chosen for two rows. Nobody was entered."),
    "list_outdated": N_(
        "The club's players have changed since the preview (%(name)s). Nobody was entered. "
        "Please preview the list again."
    ),
    "round_not_seated": N_("That round has not been seated yet."),
    "deal_sheets_hall_only": N_("Only duplicate rounds of a hall event have deal sheets."),
    "deal_sheets_not_for_entrants": N_(
        "You are entered in this tournament, so you may not see its deals. Ask another director."
    ),
}


def left_out_text(row: LeftOut, language: Language) -> str:
    if not row.row:
        return translate(language, "Sheet “%(sheet)s” was left out.", sheet=row.sheet)
    text, at = " ".join(row.text.split()), place(row.sheet, row.row)
    return translate(language, "Row %(row)s was left out: %(text)s", row=at, text=text)
