"""The organiser's admin."""

# They come before the other apps, whose templates they override.
ADMIN_APPS = ["unfold", "django.contrib.admin"]
ADMIN_MIDDLEWARE: list[str] = []
