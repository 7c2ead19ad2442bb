from django.core.management import call_command
from django.db import migrations


def create_cache_table(apps: object, schema_editor: object) -> None:
    call_command("createcachetable", "pubpoker_cache", verbosity=0)


class Migration(migrations.Migration):
    initial = True
    atomic = False
    operations = [migrations.RunPython(create_cache_table, migrations.RunPython.noop)]
