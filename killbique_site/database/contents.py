"""Whose tables a database holds. A DATABASE_URL left over from another project must do it no harm."""

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from killbique_site.errors import SetupError

# Another project can have an app named `games`, but not with all of these.
_SIGNATURE = {"games_bet", "games_trick", "games_ratecounter"}
_DJANGO_PREFIXES = ("games_", "auth_", "django_")
_TABLES = """
    SELECT relname FROM pg_class c
    WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)
        AND relnamespace <> 'pg_catalog'::regnamespace
        AND NOT EXISTS (  -- an extension's own
            SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'
        )
"""


def our_tables() -> list[str]:
    return sorted(_ours_among(_tables()))


def refuse_unless_usable() -> None:
    """Refuse another Django project's database, whose sessions we would share, and a later release's."""
    tables = _tables()
    if not tables >= _SIGNATURE:
        strangers = tables - _ours_among(tables)
        _refuse({name for name in strangers if name.startswith(_DJANGO_PREFIXES)} or _other_apps())
    loader = MigrationLoader(connection)
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys()
    if any(app in loader.migrated_apps for app, _name in unknown):
        raise SetupError(
            "This data was last opened by a later release of Kill Bique. Nothing was changed. "
            "Upgrade this one, or go back to an earlier backup with `killbique restore --overwrite FILE`."
        )


def refuse_unless_empty_or_ours() -> None:
    """Check before dropping our tables, some of which another Django project would be using too."""
    tables = _tables()
    strangers = tables - _ours_among(tables)
    _refuse((strangers & {"auth_user"} if tables >= _SIGNATURE else strangers) or _other_apps())


def _tables() -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute(_TABLES)
        return {name for (name,) in cursor.fetchall()}


def _ours_among(tables: set[str]) -> set[str]:
    models = apps.get_models(include_auto_created=True)
    djangos = {model._meta.db_table for model in models if model._meta.app_label != "games"}
    # Match by prefix, since another release has other models.
    games = {name for name in tables if name.startswith("games_")} if tables >= _SIGNATURE else set()
    return (tables & {*djangos, "django_migrations"}) | games


def _other_apps() -> set[str]:
    migrated = {app for app, _name in MigrationRecorder(connection).applied_migrations()}
    return migrated - {config.label for config in apps.get_app_configs()}


def _refuse(signs: set[str]) -> None:
    if signs:
        raise SetupError(
            f"The database {connection.settings_dict['NAME']} holds another project's data "
            f"({', '.join(sorted(signs)[:3])}). Nothing was changed. Point DATABASE_URL at an empty database."
        )
