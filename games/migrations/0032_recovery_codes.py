from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0031_ratings_and_the_daily_deal"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="recovery_digest",
            field=models.TextField(db_default="", default="", editable=False),
        ),
    ]
