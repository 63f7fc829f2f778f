import os

# Tests never touch real data or follow the shell's settings. conftest.py gives them a throwaway database.
for name in list(os.environ):
    if name == "DATABASE_URL" or (name.startswith("KILLBIQUE_") and name != "KILLBIQUE_POSTGRES_BIN"):
        del os.environ[name]
os.environ["KILLBIQUE_SECRET_KEY"] = "for-tests-only"
os.environ["KILLBIQUE_DATA_DIR"] = "/nonexistent"

from tests.quick_passwords import *  # noqa: E402, F403

WHITENOISE_AUTOREFRESH = True  # or each new test client scans all the static files
