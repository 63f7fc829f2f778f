from django.urls import path

from games.web.table.views import page, service_worker

urlpatterns = [path("", page, name="table"), path("service-worker.js", service_worker)]
