"""What a move is compared with. These go through the same server and middleware."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.template import engines
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.players.models import Player
from gamesite import urls

SMALL = engines["django"].from_string("<p>{{ player }} was last seen {{ player.last_seen }}.</p>")


def empty(request):
    return HttpResponse()


@require_POST
@login_required
def minimal(request):
    """Logs in, reads and writes one row in a transaction, and renders one line."""
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).get(pk=request.user.pk)
        player.last_seen = timezone.now()
        player.save(update_fields=["last_seen"])
    return HttpResponse(SMALL.render({"player": player}, request))


handler500 = urls.handler500
urlpatterns = [path("empty/", empty), path("minimal/", minimal), *urls.urlpatterns]
