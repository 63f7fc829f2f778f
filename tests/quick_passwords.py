"""The site's settings, less the cost of hashing a password. A test's own server keeps the real hasher."""

from killbique_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
