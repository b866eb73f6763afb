"""A player's page, and the data that they can take away or delete."""
