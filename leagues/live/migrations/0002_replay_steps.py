import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def start_from_today(apps: Apps, _: object) -> None:
    """Earlier draws and moves were not seeded, so each game is replayed from where it stands."""
    apps.get_model("live", "Tournament").objects.update(start=models.F("state"))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial"), ("live", "0001_initial")]

    operations = [
        migrations.AddField(
            "tournament",
            "start",
            models.JSONField(
                default=dict, help_text="The game before its steps, which is usually the draw."
            ),
            preserve_default=False,
        ),
        migrations.AlterField(
            "tournament", "state", models.JSONField(help_text="The steps replayed on the start.")
        ),
        migrations.AlterField("step", "at", models.DateTimeField(help_text="When it was played.")),
        migrations.AddField("step", "in_start", models.BooleanField(default=True)),
        migrations.AlterField(
            "step",
            "in_start",
            models.BooleanField(
                default=False, help_text="The game's start already holds its effect."
            ),
        ),
        migrations.CreateModel(
            "SpareLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("final", models.CharField(blank=True, max_length=10)),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spare_links",
                        to="leagues.season",
                    ),
                ),
            ],
        ),
        migrations.RunPython(start_from_today, migrations.RunPython.noop),
    ]
