"""Stored rematches screen names as new ones do, and a public table that is already full starts by itself."""

from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F
from django.db.models.functions import Now


def update_tables(apps: Apps, schema_editor: object) -> None:
    games = apps.get_model("games", "Game").objects
    games.filter(id__in=games.filter(rematch__isnull=False).values("rematch")).update(by_invitation=True)
    full = games.filter(status="waiting", visibility="public", due_at=None, seats__number=F("size") - 1)
    full.update(due_at=Now() + timedelta(seconds=60))


class Migration(migrations.Migration):
    dependencies = [("games", "0013_blocks_and_complaints")]

    operations = [migrations.RunPython(update_tables, migrations.RunPython.noop)]
