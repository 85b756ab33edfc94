"""Hands in play."""
