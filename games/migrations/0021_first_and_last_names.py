"""Each member's name is cut in two where the public pages cut it, and so is a surname in their history."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from games.competition.name_parts import NameOrder, read_name, share_of_surnames_first


def cut_names(apps: Apps, schema_editor: object) -> None:
    for club in apps.get_model("games", "Club").objects.all():
        members = list(club.members.filter(is_anonymous=False))
        read = [(member.name, read_name(member.name, member.last_name)) for member in members]
        # One "DUPONT Léa" among thirty others is no sign that those were shown wrongly.
        writes_surnames_first = share_of_surnames_first(read) >= 1 / 3
        for member, (_name, parts) in zip(members, read, strict=True):
            member.first_name, member.last_name, member.name_order = parts
            if writes_surnames_first and parts.last_name and parts.name_order is NameOrder.ASSUMED:
                member.name_order = NameOrder.DOUBTFUL
        club.members.bulk_update(members, ["first_name", "last_name", "name_order"], batch_size=500)


def cut_names_in_history(apps: Apps, schema_editor: object) -> None:
    """Undoing an import puts these values back."""
    entries: Any = apps.get_model("games", "AuditEntry").objects.filter(after__has_key="surname")
    for entry in entries.exclude(member=None).select_related("member"):
        for values in (entry.before, entry.after):
            values.update(read_name(values.get("name", entry.member.name), values.pop("surname"))._asdict())
        entry.save(update_fields=["before", "after"])


class Migration(migrations.Migration):
    dependencies = [("games", "0020_online_reports")]

    operations = [
        migrations.RenameField("member", "surname", "last_name"),
        migrations.AddField("member", "first_name", models.CharField(blank=True, max_length=80)),
        migrations.AddField("member", "name_order", models.CharField(default="told", max_length=8)),
        migrations.RunPython(cut_names),
        migrations.RunPython(cut_names_in_history),
    ]
