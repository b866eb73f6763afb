"""The games, and the Django apps that let people play them."""
