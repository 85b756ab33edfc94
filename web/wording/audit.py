"""The words for keys, seals, receipts and bundles, and for what an audit finds."""

from web.i18n import N_

PROBLEMS = {
    "key_missing": N_(
        "The club's signing key %(path)s is missing. Copy it from the club's other server, or "
        "from a backup. If it is lost for good, “sandayi new-key” lets the club carry on."
    ),
    "key_unreadable": N_(
        "The signing key %(path)s cannot be read. Put it back from a backup. "
        "If it is lost for good, “sandayi new-key” lets the club carry on."
    ),
    "key_different": N_(
        "The signing key %(path)s (fingerprint %(fingerprint)s) is not the one that the log names. "
        "Either the key or the log was replaced."
    ),
    "log_tampered": N_(
        "The log was changed behind sandayi's back, so nothing more is written or sealed. "
        "“sandayi verify” says where."
    ),
    "key_replaced": N_(
        "The club changed its signing key at event %(event)s of the log. Its reason: %(reason)s"
    ),
    "tail_unsealed": N_(
        "The newest events (%(events)s) are not sealed yet, because sandayi is running or was "
        "stopped abruptly. They obey the rules, but nothing vouches for them until the next seal."
    ),
    "log_unreadable": N_("The log cannot be read after its first %(events)s events: %(detail)s"),
    "log_file_damaged": N_("The log's file is damaged: %(detail)s"),
    "log_cut_short": N_(
        "The log was cut short: seal %(seal)s, which is noted beside the key, is no longer in it."
    ),
    "log_behind_views": N_(
        "The log was cut short: the totals and standings have followed it further than it goes."
    ),
    "event_changed": N_("Event %(version)s of %(stream)s was changed: its hash does not fit it."),
    "event_out_of_order": N_(
        "The log was reordered: event %(version)s of %(stream)s comes before the one it follows."
    ),
    "event_misplaced": N_("Event %(version)s of %(stream)s does not belong there."),
    "event_unsealed": N_(
        "Event %(version)s of %(stream)s is under no seal, and sandayi was not writing. "
        "It was added by someone else, or its seal was removed."
    ),
    "stream_cut_short": N_("The last events of %(stream)s are missing."),
    "seal_forged": N_("Seal %(seal)s was changed or forged: the club's key did not sign it."),
    "seal_replaced": N_(
        "The log was rewritten: seal %(seal)s is not the one that is noted beside the key."
    ),
    "seal_differs": N_(
        "Seal %(seal)s does not fit the log: one of events %(first)s to %(last)s "
        "was changed, removed, inserted or moved."
    ),
    "hand_removed": N_("Hand %(hand)s is missing: it was removed from under seal %(seal)s."),
    "hand_missing": N_("Hand %(hand)s is missing, but event %(version)s of %(stream)s needs it."),
    "hand_rewritten": N_(
        "Hand %(hand)s was rewritten: event %(version)s of %(stream)s recorded another last hash."
    ),
    "deal_unfair": N_("The deal of hand %(stream)s is not the one that was due."),
    "move_differs": N_("Event %(version)s of hand %(stream)s is not what the rules give."),
    "decision_differs": N_(
        "Event %(version)s of %(stream)s is not the result, draw or ruling that the rules give."
    ),
    "views_unreadable": N_(
        "The tables of totals and standings are damaged. "
        "The log itself is sound; “sandayi rebuild” makes them again."
    ),
    "views_outdated": N_(
        "The tables of totals and standings are marked as another version's, and were not "
        "compared. This sandayi makes them again when it next opens the club."
    ),
    "views_unfoldable": N_("The log holds events from which no totals can be worked out."),
    "view_edited": N_(
        "Column %(column)s of row %(row)s in table %(table)s was edited. "
        "The log itself is sound; “sandayi rebuild” mends the table."
    ),
    "view_row_added": N_(
        "Row %(row)s was added to table %(table)s. "
        "The log itself is sound; “sandayi rebuild” mends the table."
    ),
    "view_row_removed": N_(
        "Row %(row)s was removed from table %(table)s. "
        "The log itself is sound; “sandayi rebuild” mends the table."
    ),
    "no_bundle_yet": N_(
        "The bundle is offered once play has ended, since it holds the secret behind every deal."
    ),
    "not_a_bundle": N_("This file is not a tournament bundle."),
    "bundle_too_large": N_(
        "A bundle may hold at most %(most)s MiB, and expand at most %(times)s times."
    ),
    "bundle_line_too_long": N_("A line of a bundle may have at most %(longest)s bytes."),
    "bundle_too_deep": N_("A line of a bundle may be nested at most %(deepest)s deep."),
    "bundle_damaged": N_("The bundle is damaged or cut short, at about line %(line)s."),
    "bundle_unsigned": N_("The bundle's standings were changed: their signature does not fit."),
    "bundle_not_as_signed": N_(
        "The bundle's events are not those that were signed: some were changed, added or cut off."
    ),
    "bundle_standings_differ": N_("The signed standings are not those that the events give."),
}
