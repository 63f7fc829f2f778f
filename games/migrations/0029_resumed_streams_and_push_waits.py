from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_joining_by_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="quiet_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="openstream",
            name="awaits_resume",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="openstream",
            name="in_background",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="error",
            field=models.CharField(blank=True, max_length=300),
        ),
    ]
