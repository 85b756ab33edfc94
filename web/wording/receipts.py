"""The words for receipts, and for what checking one finds."""

from fractions import Fraction

from domain.receipts import Receipt, ReceiptLine
from web.formats import number, signed
from web.i18n import N_, Language, gettext
from web.wording.hands import GAMES

PROBLEMS = {
    "no_standings_yet": N_("No round has been played, so there are no standings to sign."),
    "not_a_receipt": N_("This is not a receipt's file. Choose the .json file that you saved."),
    "code_misshapen": N_("A receipt's code has %(length)s letters and digits."),
    "code_mistyped": N_("There is a typing mistake in this code. Compare it with the receipt."),
}

# A headline, and what it means.
FINDINGS = {
    "confirmed": (
        N_("The club's record confirms this receipt."),
        N_("What it shows is still in the record, exactly as it was sealed."),
    ),
    "rewritten": (
        N_("The club's record does not match this receipt."),
        N_(
            "If the receipt is from this club, the history was rewritten after it was given. "
            "A ruling never has this effect. Keep the receipt: "
            "its file carries the club's signature."
        ),
    ),
    "cut_short": (
        N_("The club's record ends before this receipt."),
        N_(
            "If the receipt is from this club, the history was cut short after it was given: "
            "events were deleted, or an older copy was put back. Keep the receipt: "
            "its file carries the club's signature."
        ),
    ),
    "restored": (
        N_("This receipt is not in the club's record, which was restored from a backup."),
        N_(
            "What happened between the backup and the restore was lost. If the receipt's time "
            "lies between them, that explains it: show it to the director. If not, the history "
            "was rewritten. Keep the receipt: its file carries the club's signature."
        ),
    ),
    "unknown_key": (
        N_("The club's record does not know the key that signed this receipt."),
        N_("Either the receipt is another club's, or this club's whole history was replaced."),
    ),
    "altered": (
        N_("This receipt was altered."),
        N_("Its signature does not fit what it says, so it proves nothing."),
    ),
}
LATER = {
    "dismiss": N_("A later ruling dismissed an objection"),
    "correct": N_("A later ruling corrected a score"),
    "void": N_("A later ruling voided a hand"),
    "waive_fine": N_("A later ruling waived a fine"),
    "penalty": N_("A later ruling imposed a penalty"),
    "reverse": N_("A later ruling reversed an earlier one"),
    "seats_corrected": N_("Two players were later found in each other's seats"),
}
GAP = N_("Backup made: %(backup)s. Restored: %(restore)s.")
NOW = N_("As it stands now")


def title_of(receipt: Receipt, language: Language) -> str:
    named = receipt.kind == "hand" and receipt.title in GAMES
    return gettext(language, GAMES[receipt.title]) if named else receipt.title


def score_text(line: ReceiptLine) -> str:
    shown = number if line.place else signed
    return "–" if line.score is None else shown(Fraction(line.score))
