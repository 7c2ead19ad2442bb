"""Write down what every championship had until now: November, May and Las Vegas."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def record_stages(apps: Apps, schema_editor: BaseDatabaseSchemaEditor | None) -> None:
    apps.get_model("finals", "Championship").objects.update(
        trip_name="Las Vegas", trip_place="Las Vegas", trip_time_zone="America/Los_Angeles"
    )
    finals = apps.get_model("finals", "Final").objects
    finals.filter(month="november").update(position=1, carries_over=True)
    finals.filter(month="may").update(position=2)
    may = finals.filter(month="may", championship__finals__offers__seat=OuterRef("seat"))
    carried = apps.get_model("finals", "SeatEvent").objects.filter(step="carried")
    carried.update(carried_to=Subquery(may.values("pk")[:1]))


class Migration(migrations.Migration):
    dependencies = [("finals", "0006_stages")]

    operations = [migrations.RunPython(record_stages, migrations.RunPython.noop)]
