"""Settings that add to the API what any Django or DRF project might, in the usual way."""

from killbique_site.settings import *  # noqa: F403

MIDDLEWARE = [*MIDDLEWARE, "tests.api.added.stamping"]  # noqa: F405
REST_FRAMEWORK = REST_FRAMEWORK | {  # noqa: F405
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated", "tests.api.added.NoRobots"],
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.UserRateThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": "5/day"},
}
ROOT_URLCONF = "tests.api.added_urls"
