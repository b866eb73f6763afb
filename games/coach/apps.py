from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "games.coach"

    def ready(self) -> None:
        from . import actions  # noqa: F401  It listens for matches that end.
