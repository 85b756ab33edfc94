"""Studying open hands: comments, reviews, and playing on against bots."""
