"""The site's settings, URLs, ASGI application, Celery app and `serve`."""
