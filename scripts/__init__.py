"""Chores for maintainers. Run each from the checkout with `python -m scripts.NAME`."""
