from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("idempotency", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="claimed_at",
            field=models.DateTimeField(help_text="Set while a slow request is running.", null=True),
        ),
    ]
