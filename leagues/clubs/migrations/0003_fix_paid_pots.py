import re
import unicodedata

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_key(name: str) -> str:
    """The order in which release 0.1 gave out a pot's odd pennies."""
    plain = re.sub(r"[.,'’‘`\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(plain.replace("-", " ").split()) or name


def fix_paid_pots(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("leagues", "Player").objects
    paid = apps.get_model("clubs", "Payment").objects.values("night")
    for night in apps.get_model("leagues", "Night").objects.filter(pk__in=paid):
        played = players.filter(roster_entries__placings__game__night=night).distinct()
        night.paid_under = night.season.parameters
        night.name_order = [each.pk for each in sorted(played, key=lambda p: name_key(p.name))]
        night.save(update_fields=["paid_under", "name_order"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_vote_time_zone"), ("leagues", "0005_settled_guests_and_pots")]

    operations = [migrations.RunPython(fix_paid_pots, migrations.RunPython.noop)]
