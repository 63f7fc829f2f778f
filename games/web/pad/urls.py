from django.urls import path

from games.web.pad import views

app_name = "pad"
urlpatterns = [
    path("", views.page, name="page"),
    path("worker.js", views.worker, name="worker"),
    path("files/<slug:edition>/<path:name>", views.file, name="file"),
]
