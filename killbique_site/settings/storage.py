"""The database's address and the secret key. The `killbique` command makes both when they are missing."""

from killbique_site import environment
from killbique_site.data_folder import stored_secret_key
from killbique_site.database.address import database_url, django_database

SECRET_KEY = environment.text("KILLBIQUE_SECRET_KEY") or stored_secret_key()
DATABASES = {"default": django_database(database_url())}
