import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_outage_end"),
    ]

    operations = [
        migrations.AddField(
            model_name="auditentry",
            name="meeting",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="audit",
                to="games.meeting",
            ),
        ),
        migrations.AddField(
            model_name="auditentry",
            name="reason",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="claimcode",
            name="is_used",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="club",
            name="public_ratings",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="member",
            name="public_name",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="member",
            name="surname",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="user",
            name="search_key",
            field=models.TextField(default="", editable=False),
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
            name="club",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="audit",
                to="games.club",
            ),
        ),
        migrations.CreateModel(
            name="FinalStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField()),
                ("rank", models.IntegerField(null=True)),
                ("points", models.DecimalField(decimal_places=2, max_digits=16)),
                ("games", models.IntegerField(default=0)),
                ("wins", models.IntegerField(default=0)),
                ("hearts", models.IntegerField(default=0)),
                ("hearts_per_round", models.DecimalField(decimal_places=2, default=0, max_digits=4)),
                ("rating", models.DecimalField(decimal_places=2, default=0, max_digits=8)),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="final_standings",
                        to="games.league",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="final_standings",
                        to="games.member",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "position"), name="one_final_line_a_position"),
                    models.UniqueConstraint(fields=("league", "member"), name="one_final_line_a_member"),
                ],
            },
        ),
    ]
