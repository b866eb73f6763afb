from django.contrib import admin
from django.urls import include, path

from gamesite import views

handler500 = views.server_error

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("metrics", views.metrics, name="metrics"),
    path("", include("gamesite.webapp")),
    path("", include("games.players.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.ladders.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.records.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.api.urls")),
    path("admin/", admin.site.urls),
]
