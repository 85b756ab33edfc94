"""The words for keys, seals, receipts and bundles, and for what an audit finds."""

from web.i18n import N_

PROBLEMS = {
    "key_missing": N_(
        "The club's signing key %(path)s is missing. Put it back from a backup. "
        "If it is lost for good, “sandayi new-key” lets the club carry on."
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
}
