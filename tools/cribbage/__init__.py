"""Makes the cribbage expert's tables by self-play: `python -m tools.cribbage SEATS`."""
