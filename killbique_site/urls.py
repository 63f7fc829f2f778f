from django.contrib import admin
from django.urls import include, path
from django.views import defaults

from games.web import library
from games.web.privacy import views as privacy
from killbique_site.http import operators
from killbique_site.http.middleware import problem_or

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("healthz/", operators.health),
    path("metrics/", operators.metrics),
    path(".well-known/", include("killbique_site.http.app_links")),
    path("admin/", admin.site.urls),
    path("privacy/", privacy.page, name="privacy"),
    path("client/killbique.tgz", library.package),
    path("pad/", include("games.web.pad.urls")),
    path("", include("games.web.public.urls")),
    path("", include("games.web.table.urls")),
]

handler400 = problem_or(defaults.bad_request)
handler403 = problem_or(defaults.permission_denied)
handler404 = problem_or(defaults.page_not_found)
handler500 = problem_or(defaults.server_error)
