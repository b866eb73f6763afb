from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "gamesite"

    def ready(self) -> None:
        # Makes ours the Celery app that `enqueue` and `shared_task` use.
        import_module("gamesite.celery")
