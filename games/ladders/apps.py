from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LaddersConfig(AppConfig):
    name = "games.ladders"
    verbose_name = _("Ladders")

    def ready(self) -> None:
        from . import listeners  # noqa: F401
