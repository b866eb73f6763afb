import logging
import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from gamesite import logs, metrics

logger = logging.getLogger("gamesite.requests")

TEXT = re.compile(r"text/|application/.*(json|javascript)|image/svg")


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = self.get_response(request)
        seconds = time.perf_counter() - started
        metrics.note_request(request, seconds)
        if logger.isEnabledFor(logging.INFO):
            fields = {
                "method": request.method,
                "route": logs.route(request),
                "status": response.status_code,
                "ms": round(seconds * 1000, 1),
                "address": request.META.get("REMOTE_ADDR"),
            }
            logger.info("request", extra={"fields": fields})
        return response


class CompressTextMiddleware(GZipMiddleware):
    """Django's gzip, but not for pictures, nor for a part of a file."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code == 206 or not TEXT.match(response.get("Content-Type", "")):
            return response
        return super().process_response(request, response)
