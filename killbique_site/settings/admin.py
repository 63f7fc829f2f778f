"""The organiser's admin."""

ADMIN_APPS = ["games.admin.apps.OrganiserAdminConfig"]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "admin:login"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
