"""Tells open pages that something changed."""


def publish(*channels: str) -> None:
    """Once the transaction commits, wake the streams on `match:ID` and `player:ID` channels."""
