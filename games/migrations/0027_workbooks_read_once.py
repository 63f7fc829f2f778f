from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0026_meetings_played_online"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="is_unpacked",
            field=models.BooleanField(default=False),
        ),
    ]
