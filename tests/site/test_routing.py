import pytest

from killbique_site.http.routing import route_of

ID = "00000000-0000-0000-0000-000000000001"


@pytest.mark.parametrize(
    ("pool", "paths"),
    [
        ("api", [f"/api/v1/games/{ID}/plays", "/api/v1/me/", "/api/nothing", "/healthz", "/static/a.css"]),
        ("passwords", ["/api/v1/auth/login", "/api/v1/auth/register/", "/api/v1/auth/password/"]),
        (
            "pages",
            [f"/api/v1/leagues/{ID}/", "/api/v1/me/export/", "/api/v1/qr/", "/admin/", "/", "/nothing"],
        ),
    ],
)
def test_a_request_runs_on_the_threads_that_its_view_asks_for(pool, paths):
    assert {path: route_of(path).thread_pool for path in paths} == dict.fromkeys(paths, pool)
