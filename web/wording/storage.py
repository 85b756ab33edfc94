"""The words for trouble with files and with the club's store."""

from web.i18n import N_

PROBLEMS = {
    "no_such_file": N_("There is no file or folder %(path)s."),
    "unusable_file": N_("Cannot use %(path)s: %(cause)s."),
    "system_error": N_("The system reported an error: %(cause)s."),
}
