"""Threads, database connections, the public address, logs and metrics."""

from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from killbique_site.database.address import is_private
from killbique_site.environment import flag, number, text, words
from killbique_site.settings.storage import DATABASES

# The readers' pool has one thread, so that a page which they all ask for is computed once.
KILLBIQUE_THREADS = {
    "api": 4,
    "passwords": 1,
    "pages": 3,
    "imports": 1,
    "readers": 1,
    "hub": 1,
    "runner": 2,
    "notices": 1,
}
# Each thread keeps one connection. Two more are for LISTEN and NOTIFY.
KILLBIQUE_CONNECTIONS_PER_WORKER = sum(KILLBIQUE_THREADS.values()) + 2

DATABASES["default"].update(
    ENGINE="killbique_site.database.backend", CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True
)
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 2,
    # So that a database which vanishes without closing its connections is missed within seconds.
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 8000,
    "application_name": "killbique",
    **DATABASES["default"]["OPTIONS"],
}

KILLBIQUE_PUBLIC_URL = text("KILLBIQUE_PUBLIC_URL").rstrip("/")
_public = urlsplit(KILLBIQUE_PUBLIC_URL)
if KILLBIQUE_PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured("KILLBIQUE_PUBLIC_URL must look like https://HOST, with no path.")

# With no public address, any name is taken: a club's laptop is reached by whatever its network calls it.
_own_hosts = f"{_public.netloc.removesuffix(f':{_public.port}')} localhost 127.0.0.1 [::1]"
ALLOWED_HOSTS = words("KILLBIQUE_ALLOWED_HOSTS", _own_hosts if KILLBIQUE_PUBLIC_URL else "*")
CSRF_TRUSTED_ORIGINS = [KILLBIQUE_PUBLIC_URL] if KILLBIQUE_PUBLIC_URL else []

_is_https = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _is_https
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _is_https
SECURE_HSTS_SECONDS = (
    180 * 24 * 3600 if _is_https else 0
)  # under the year that browsers' preload lists ask for
# Over plain HTTP on a local network, browsers ignore this header and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _is_https else None

# `serve` sets these for its workers. The switch is a file, which exists only when no --host was given.
KILLBIQUE_WIFI_SWITCH = text("_KILLBIQUE_WIFI_SWITCH")
KILLBIQUE_OPENED_TO_WIFI = flag("_KILLBIQUE_OPENED_TO_WIFI", False)
KILLBIQUE_SERVED_FROM = text("_KILLBIQUE_SERVED_FROM")  # the data folder

KILLBIQUE_PRIVATE_POSTGRES = is_private()
_backup_dir = text("KILLBIQUE_BACKUP_DIR")
KILLBIQUE_BACKUP_DIR = _backup_dir and str(Path(_backup_dir).expanduser().absolute())
KILLBIQUE_BACKUP_SECONDS = number("KILLBIQUE_BACKUP_SECONDS", 60)

KILLBIQUE_OPERATOR_NAME = text("KILLBIQUE_OPERATOR_NAME")
KILLBIQUE_OPERATOR_CONTACT = text("KILLBIQUE_OPERATOR_CONTACT")

KILLBIQUE_METRICS_TOKEN = text("KILLBIQUE_METRICS_TOKEN")
KILLBIQUE_ACCESS_LOG = flag("KILLBIQUE_ACCESS_LOG", False)
_log_format = text("KILLBIQUE_LOG_FORMAT", "text")
if _log_format not in ("text", "json"):
    raise ImproperlyConfigured(f"KILLBIQUE_LOG_FORMAT must be text or json, not {_log_format!r}.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "killbique_site.logs.Formatter", "as_json": _log_format == "json"}},
    "filters": {
        "news": {"()": "django.utils.log.CallbackFilter", "callback": "ext://killbique_site.logs.is_news"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["news"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "killbique": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a refusal is the client's news, not the operator's
    },
}
