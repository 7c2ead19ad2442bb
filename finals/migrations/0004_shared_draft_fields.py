from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("finals", "0003_settle_winners"),
    ]

    operations = [
        migrations.AlterField(
            model_name="finaldraft",
            name="content",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="finaldraft",
            name="corrects_version",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="finaldraft",
            name="text",
            field=models.TextField(
                blank=True, help_text="What was pasted, so that it can be edited."
            ),
        ),
    ]
