"""Tamper evidence: the key, seals, verification, receipts and bundles."""
