from django.urls import path
from django.views.generic import RedirectView

from . import views
from .v1 import api

urlpatterns = [
    path("accounts/tokens/", views.tokens, name="api-tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke, name="api-revoke"),
    path("api/v1/docs", views.docs, name="api-docs"),
    path("api/v1/", RedirectView.as_view(pattern_name="api-docs")),
    path("api/v1/", api.urls),
]
