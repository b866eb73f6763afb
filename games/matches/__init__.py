"""Tables, matches, clocks and boards."""
