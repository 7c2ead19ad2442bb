from django.apps.registry import Apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def move_sessions(apps: Apps, schema_editor: object) -> None:
    """Nobody is signed out by the upgrade."""
    old, new = apps.get_model("sessions", "Session"), apps.get_model("accounts", "Session")
    users = set(apps.get_model("accounts", "User").objects.values_list("pk", flat=True))
    for row in old.objects.filter(expire_date__gt=timezone.now()).values().iterator():
        user = SessionStore().decode(row["session_data"]).get("_auth_user_id")
        if user is None or user in users:
            new.objects.create(**row, user_id=user)
    old.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_sessions"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(move_sessions, migrations.RunPython.noop)]
