"""Objections, cases and rulings, for any open hand. Each service is built from a `Club`."""
