import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_old_reports_off_the_board(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("leagues", "Report").objects.exclude(resolved_at=None).update(noted=True)


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="noted",
            field=models.BooleanField(default=False, help_text="Cleared from head office's board."),
        ),
        migrations.AddField(
            model_name="report",
            name="resolved_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(keep_old_reports_off_the_board, migrations.RunPython.noop),
    ]
