from django.urls import path

from . import views

app_name = "moderation"
urlpatterns = [
    path("report/message/<int:message_id>/", views.report_message, name="report-message"),
    path("report/name/<username>/", views.report_name, name="report-name"),
]
