from django.urls import path

from games.web.table.views import page

urlpatterns = [path("", page, name="table")]
