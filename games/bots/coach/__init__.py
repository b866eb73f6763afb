"""The coach: one way to review a match, for every game that has a `Judge`."""
