from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0029_resumed_streams_and_push_waits")]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="is_awaited",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunSQL(
            "UPDATE games_invitation SET is_awaited = true WHERE is_open OR was_dropped",
            migrations.RunSQL.noop,
        ),
    ]
