from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0032_recovery_codes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("sheet_entered", "Sheet entered"),
                    ("sheet_changed", "Sheet corrected"),
                    ("sheet_voided", "Sheet voided"),
                    ("sheet_restored", "Sheet restored"),
                    ("forfeit_lifted", "Forfeit lifted"),
                    ("sheet_noted", "Reason added to a sheet"),
                    ("import_undone", "Import undone"),
                    ("adjustment_added", "Adjustment made"),
                    ("adjustment_voided", "Adjustment voided"),
                    ("adjustment_restored", "Adjustment restored"),
                    ("tables_changed", "Tables changed"),
                    ("table_reported", "Result reported"),
                    ("tables_dealt", "Tables dealt online"),
                    ("pad_dropped", "A pad's scores dropped"),
                    ("stage_seated", "Stage seated"),
                    ("stage_removed", "Stage removed"),
                    ("entry_changed", "Entry changed"),
                    ("key_made", "Club key made"),
                    ("key_revoked", "Club key revoked"),
                    ("meeting_moved", "Date changed"),
                    ("member_changed", "Member changed"),
                    ("members_merged", "Members merged"),
                    ("member_claimed", "Member linked to an online player"),
                    ("member_unlinked", "Member unlinked from an online player"),
                    ("join_link_made", "Link to join made"),
                    ("join_link_ended", "Link to join ended"),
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
    ]
