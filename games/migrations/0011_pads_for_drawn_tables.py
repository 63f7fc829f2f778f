from django.apps.registry import Apps
from django.db import migrations


def give_drawn_tables_a_pad(apps: Apps, schema_editor: object) -> None:
    pad = apps.get_model("games", "Pad")
    drawn = apps.get_model("games", "ScoreSheet").objects.filter(status="waiting")
    pad.objects.bulk_create([pad(sheet=sheet, drawn_at=sheet.updated_at) for sheet in drawn], 1000)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_tournaments_and_pads")]

    operations = [migrations.RunPython(give_drawn_tables_a_pad, migrations.RunPython.noop)]
