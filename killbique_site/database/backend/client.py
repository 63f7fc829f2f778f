import shutil
from collections.abc import Iterable
from typing import Any

from django.db.backends.postgresql import client

from killbique_site.database.programs import installed


class DatabaseClient(client.DatabaseClient):
    @classmethod
    def settings_to_cmd_args_env(
        cls, settings_dict: dict[str, Any], parameters: Iterable[str]
    ) -> tuple[list[str], dict[str, str] | None]:
        """`dbshell` also finds the psql beside Postgres's other programs, which are seldom on PATH."""
        (name, *arguments), env = super().settings_to_cmd_args_env(settings_dict, parameters)
        beside = (shutil.which(name, path=programs.folder) for programs in installed())
        return [shutil.which(name) or next(filter(None, beside), name), *arguments], env
