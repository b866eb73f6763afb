"""Pages for the site's operators."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gamesite import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    report = health.report()
    return JsonResponse(report, status=503 if report["status"] == "down" else 200)
