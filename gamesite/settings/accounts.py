"""Signing up and logging in."""

AUTH_USER_MODEL = "players.Player"
