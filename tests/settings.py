import os

os.environ.setdefault("KILLBIQUE_SECRET_KEY", "for-tests-only")

from killbique_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
