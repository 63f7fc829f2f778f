import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.clubs.pads


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_invitations_and_hints"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pad",
            fields=[
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pad",
                        serialize=False,
                        to="games.scoresheet",
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.clubs.pads.new_pad_code, max_length=22, unique=True
                    ),
                ),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lines", models.JSONField(default=list)),
                ("is_reported", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="finalstanding",
            name="categories",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="finalstanding",
            name="exact_points",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="finalstanding",
            name="stage",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="finalstanding",
            name="team",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="finalstanding",
            name="tie_break",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="league",
            name="age_categories",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="league",
            name="kind",
            field=models.CharField(
                choices=[("season", "Season"), ("tournament", "Tournament")], default="season", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="pads",
            field=models.CharField(
                choices=[("approve", "Approve"), ("trust", "Trust"), ("off", "Off")],
                default="approve",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="public_entries",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="league",
            name="room_secret",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="league",
            name="team_size",
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.AddField(
            model_name="member",
            name="is_active",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("sheet_entered", "Sheet entered"),
                    ("sheet_changed", "Sheet corrected"),
                    ("sheet_voided", "Sheet voided"),
                    ("sheet_restored", "Sheet restored"),
                    ("adjustment_added", "Adjustment made"),
                    ("adjustment_voided", "Adjustment voided"),
                    ("adjustment_restored", "Adjustment restored"),
                    ("tables_changed", "Tables changed"),
                    ("table_reported", "Result reported"),
                    ("stage_seated", "Stage seated"),
                    ("stage_removed", "Stage removed"),
                    ("entry_changed", "Entry changed"),
                    ("key_made", "Club key made"),
                    ("key_revoked", "Club key revoked"),
                    ("meeting_moved", "Meeting moved"),
                    ("member_changed", "Member changed"),
                    ("members_merged", "Members merged"),
                    ("member_claimed", "Member linked to an online player"),
                    ("member_unlinked", "Member unlinked from an online player"),
                    ("code_made", "Code for online play made"),
                    ("account_deleted", "Online account deleted by its player"),
                    ("member_anonymised", "Member anonymised"),
                    ("league_changed", "League changed"),
                    ("club_changed", "Club changed"),
                    ("organiser_invited", "Organiser invited"),
                    ("organiser_joined", "Organiser joined"),
                    ("organiser_removed", "Organiser removed"),
                    ("deck_corrected", "Deck corrected"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="via",
            field=models.CharField(
                choices=[
                    ("admin", "in the admin"),
                    ("import", "by an import"),
                    ("online", "online"),
                    ("api", "by the API"),
                    ("pad", "from a score pad"),
                ],
                default="admin",
                max_length=6,
            ),
        ),
        migrations.CreateModel(
            name="ClubKey",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("name", models.CharField(max_length=80)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="keys", to="games.club"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.AddField(
            model_name="auditentry",
            name="key",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.clubkey"
            ),
        ),
        migrations.CreateModel(
            name="ClubRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("caller", models.UUIDField()),
                ("key", models.CharField(max_length=255)),
                ("request_digest", models.CharField(max_length=64)),
                ("result_id", models.UUIDField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.club"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("caller", "key"), name="one_club_request_a_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "categories",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=60), default=list, size=None
                    ),
                ),
                ("team", models.CharField(blank=True, max_length=60)),
                ("is_withdrawn", models.BooleanField(default=False)),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.league",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="games.member"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("league", "member"), name="one_entry_a_member")
                ],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("game", models.SmallIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("top", models.SmallIntegerField(null=True)),
                ("per_table", models.SmallIntegerField(null=True)),
                (
                    "meeting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="games.meeting",
                    ),
                ),
            ],
            options={
                "ordering": ["meeting__date", "game"],
                "constraints": [models.UniqueConstraint(fields=("meeting", "game"), name="one_stage_a_game")],
            },
        ),
    ]
