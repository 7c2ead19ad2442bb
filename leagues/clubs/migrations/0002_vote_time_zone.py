from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def copy_from_league(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    leagues = apps.get_model("leagues", "League").objects.filter(pk=OuterRef("league"))
    apps.get_model("clubs", "Vote").objects.update(time_zone=Subquery(leagues.values("time_zone")))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="vote",
            name="time_zone",
            field=models.CharField(
                default="", help_text="Its league's, as it opened.", max_length=64
            ),
            preserve_default=False,
        ),
        migrations.RunPython(copy_from_league, migrations.RunPython.noop),
    ]
