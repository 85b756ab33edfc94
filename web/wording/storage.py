"""The words for trouble with files and with the club's store."""

from web.i18n import N_

PROBLEMS = {
    "no_such_file": N_("There is no file or folder %(path)s."),
    "unusable_file": N_("Cannot use %(path)s: %(cause)s."),
    "system_error": N_("The system reported an error: %(cause)s."),
    "folder_unusable": N_("Cannot keep the club's data in %(path)s: %(detail)s."),
    "bad_database_url": N_(
        "The database URL cannot be read. Write it like postgresql://user:password@host/database, "
        "with %%40 for an @ and %%2F for a / in the password."
    ),
    "storage_unavailable": N_("The club's database cannot be used: %(detail)s"),
    "store_busy": N_("Too many changes came at once, and this one was not saved. Try again."),
    "format_too_new": N_(
        "The club's data is in format %(found)s, and this sandayi reads up to %(known)s. "
        "Install a newer sandayi."
    ),
    "event_missing": N_("The log is damaged: event %(version)s of %(stream)s is missing."),
    "event_unreadable": N_(
        "Event %(version)s of %(stream)s cannot be read: it is damaged, or from a newer sandayi."
    ),
}
