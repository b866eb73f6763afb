"""Ladders, ratings and the nightly tournament."""
