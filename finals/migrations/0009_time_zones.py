from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_trips_zones(apps: Apps, schema_editor: BaseDatabaseSchemaEditor | None) -> None:
    for each in apps.get_model("finals", "Championship").objects.all():
        each.finals.filter(kind="vegas").update(time_zone=each.trip_time_zone)


class Migration(migrations.Migration):
    dependencies = [
        ("finals", "0008_stage_constraints"),
    ]

    operations = [
        migrations.AddField(
            model_name="final",
            name="time_zone",
            field=models.CharField(blank=True, help_text="Without one, the site's.", max_length=64),
        ),
        migrations.RunPython(copy_trips_zones, migrations.RunPython.noop),
    ]
