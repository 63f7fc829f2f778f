from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_update_stored_tables"),
    ]

    operations = [
        migrations.AlterField(
            model_name="link",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("invitation", "Invitation"),
                    ("reset", "Reset"),
                    ("sign_in", "Sign In"),
                    ("first", "First Start"),
                ],
                max_length=10,
            ),
        ),
    ]
