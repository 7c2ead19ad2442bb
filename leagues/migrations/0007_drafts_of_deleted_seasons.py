from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0006_roster_requests"),
    ]

    operations = [
        migrations.AlterField(
            model_name="closeddraft",
            name="fate",
            field=models.CharField(
                choices=[
                    ("thrown_away", "This draft was thrown away. Nothing in it was published."),
                    ("published", "This draft was published."),
                    ("overtaken", "You published another draft of this game, which replaced this."),
                    ("expired", "This draft was left unpublished for too long, and was cleared."),
                    (
                        "erasure",
                        "This draft was deleted when one of the league's players was erased.",
                    ),
                    ("season_deleted", "This draft was deleted with its season."),
                ],
                max_length=20,
            ),
        ),
    ]
