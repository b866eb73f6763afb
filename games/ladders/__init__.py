"""Rungs, challenges, ratings and the nightly tournament."""
