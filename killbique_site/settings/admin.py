"""The organiser's admin."""

ADMIN_APPS = ["games.admin.apps.OrganiserAdminConfig"]
CSRF_FAILURE_VIEW = "games.admin.scope.expired_form"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a roll call has a field for each member
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "admin:login"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
