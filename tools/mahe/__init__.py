"""Makes the Mahé expert's networks by self-play: `python -m tools.mahe SEATS`."""
