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
    "backup_not_at_rest": N_(
        "This backup was made while a server was running, or had been killed, so later play may "
        "be lost. Restore it without --nothing-lost, or stop the server and back up again."
    ),
    "deal_sheets_from_before_restore": N_(
        "This round's boards are from before the restore and may have been seen, so they are not "
        "printed again. Enter the slips of those that were played, and stop the tables. Later "
        "rounds get new cards."
    ),
    "no_new_words_now": N_(
        "New lucky words are taken once after a restore, and only until play goes on."
    ),
    "secret_renewed": N_(
        "Times that the deals got a new secret: %(count)s. Only a restore from a backup is a "
        "reason for that; `sandayi verify` on the club's own data checks that there was one."
    ),
    "club_restored": N_(
        "The club was restored from a backup at event %(event)s of the log. Whatever happened "
        "between %(backup)s and %(restore)s is not in it."
    ),
}
