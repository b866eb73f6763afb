"""Benchmarks of the running site. docs/speed.md has their methods and results."""
