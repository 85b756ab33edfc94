"""The words for trouble in backing up and restoring."""

from web.i18n import N_

PROBLEMS = {
    "not_a_backup": N_("%(path)s is not a sandayi backup."),
    "backup_cut_short": N_(
        "The backup %(path)s is cut short or damaged at its end. Copy it again, or use an earlier "
        "one."
    ),
    "backup_damaged": N_(
        "The backup %(path)s is damaged, in %(part)s. Copy it again, or use an earlier one."
    ),
    "backup_too_new": N_(
        "This backup is in format %(found)s, and this sandayi reads up to %(known)s. Install a "
        "newer sandayi."
    ),
    "backup_expands_too_much": N_(
        "This file would expand more than %(times)s times, which no real backup does."
    ),
    "backup_line_too_long": N_("A line of a backup's %(part)s may have at most %(longest)s bytes."),
    "backup_would_overwrite": N_(
        "%(path)s exists and is no readable backup of this club, so it was left as it is. Choose "
        "another name."
    ),
    "no_club_in_database": N_(
        "There is no club in this database. Check --data and --database-url."
    ),
    "accounts_missing": N_(
        "The club's accounts are missing, so a backup would hold no passwords. Put "
        "accounts.sqlite3 back, or start the server once to carry on without them."
    ),
    "folder_has_other_key": N_(
        "%(path)s holds a signing key that is in use and is not the backup's, so nothing was "
        "restored. Name a new folder with --data."
    ),
    "club_restored": N_(
        "The club was restored from a backup at event %(event)s of the log. Whatever happened "
        "between %(backup)s and %(restore)s is not in it."
    ),
}
