"""Accounts, guests, preferences and blocks."""
