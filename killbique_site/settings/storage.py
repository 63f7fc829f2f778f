"""The database and the secret key."""

import dj_database_url

from killbique_site import environment

SECRET_KEY = environment.text("KILLBIQUE_SECRET_KEY")
DATABASES = {"default": dj_database_url.parse(environment.text("DATABASE_URL", "postgres:///killbique"))}
