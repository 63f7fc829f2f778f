"""What one client may ask of the server."""

from killbique_site.environment import flag, number, words

KILLBIQUE_MAX_BODY_BYTES = number("KILLBIQUE_MAX_BODY_BYTES", 64 * 1024)
KILLBIQUE_MAX_JSON_DEPTH = number("KILLBIQUE_MAX_JSON_DEPTH", 20)
KILLBIQUE_BODY_SECONDS = number("KILLBIQUE_BODY_SECONDS", 10)
KILLBIQUE_MAX_WAITING_REQUESTS = number("KILLBIQUE_MAX_WAITING_REQUESTS", 500)
# Above the largest file that can be imported, so that the import page explains most refusals itself.
KILLBIQUE_MAX_UPLOAD_BYTES = number("KILLBIQUE_MAX_UPLOAD_BYTES", 24 * 1024 * 1024)
DATA_UPLOAD_MAX_MEMORY_SIZE = max(KILLBIQUE_MAX_BODY_BYTES, 256 * 1024)  # for the admin's forms

# Off lifts the rates and counts below, for load tests.
KILLBIQUE_RATE_LIMITS = flag("KILLBIQUE_RATE_LIMITS", True)
KILLBIQUE_MAX_UNFINISHED_GAMES = number("KILLBIQUE_MAX_UNFINISHED_GAMES", 50)
KILLBIQUE_MAX_STREAMS = number("KILLBIQUE_MAX_STREAMS", 20)
KILLBIQUE_MAX_NEW_PLAYERS = number("KILLBIQUE_MAX_NEW_PLAYERS", 200)
KILLBIQUE_MAX_WRONG_PASSWORDS = number("KILLBIQUE_MAX_WRONG_PASSWORDS", 10)
KILLBIQUE_MAX_WRONG_CODES = number("KILLBIQUE_MAX_WRONG_CODES", 60)
KILLBIQUE_GUESS_WINDOW_SECONDS = number("KILLBIQUE_GUESS_WINDOW_SECONDS", 15 * 60)

# Words that a name may not show to strangers. Empty: games/queries/play/unfit_words.py.
KILLBIQUE_UNFIT_WORDS = tuple(words("KILLBIQUE_UNFIT_WORDS"))
