import django.utils.timezone
from django.db import migrations, models

MOVE_PLAYERS_KEYS = """
    INSERT INTO games_clubrequest (caller, key, request_digest, result_id, created_at)
    SELECT player_id, key, request_digest, game_id, created_at FROM games_idempotencykey
    ON CONFLICT DO NOTHING
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0024_operator")]

    operations = [
        migrations.RemoveField("clubrequest", "club"),
        migrations.RunSQL(MOVE_PLAYERS_KEYS, migrations.RunSQL.noop),
        migrations.DeleteModel("IdempotencyKey"),
        migrations.RemoveConstraint("clubrequest", "one_club_request_a_key"),
        migrations.RenameModel("ClubRequest", "IdempotencyKey"),
        migrations.AlterField(
            "idempotencykey",
            "created_at",
            models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AddConstraint(
            "idempotencykey", models.UniqueConstraint(fields=("caller", "key"), name="one_call_a_key")
        ),
    ]
