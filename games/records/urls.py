from django.urls import path

from .views import check, downloads, uploads

app_name = "records"
urlpatterns = [
    path("matches/<slug:match_id>/check/", check.check, name="check"),
    path("matches/<slug:match_id>/record.json", downloads.one_record, name="download"),
    path("records/mine.jsonl", downloads.all_records, name="download-all"),
    path("records/results.csv", downloads.results, name="results"),
    path("records/rankings/<slug:game>.csv", downloads.rankings, name="rankings"),
    path("records/schema.json", downloads.schema, name="schema"),
    path("records/", uploads.upload, name="upload"),
    path("records/<slug:upload_id>/", uploads.uploaded, name="uploaded"),
    path("records/<slug:upload_id>/replay/", uploads.replay, name="replay"),
    path("records/<slug:upload_id>/review/", uploads.review, name="review"),
]
