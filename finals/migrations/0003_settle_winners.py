"""Record who was under age in championships that have closed, and for winners already erased."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def settle_winners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor | None) -> None:
    """A birth date may have been edited since, so the table and the payments are believed first."""
    finishers = apps.get_model("finals", "Finisher").objects
    closed = finishers.filter(final__kind="vegas").values("final__championship")
    winners = finishers.filter(
        Q(final__championship__in=closed) | Q(player__erased_on__isnull=False),
        final__kind="national",
    )
    for won in winners.select_related("final__championship", "player"):
        championship, player = won.final.championship, won.player
        played = finishers.filter(
            final__championship=championship, final__kind="vegas", player=player
        ).exists()
        paid = championship.payments.filter(player=player, reason="under_age").exists()
        # Erasure marked the under-age as staying at home. For anyone else it means an adult.
        stayed = not player.erased_on and championship.staying_home.filter(player=player).exists()
        born, trip = player.born_on, championship.trip_starts_on
        age = championship.parameters.get("vegas_age", 21)
        young = bool(born) and (born.year + age, born.month, born.day) > trip.timetuple()[:3]
        under_age = not played and (young or (paid and not stayed))
        championship.eligibilities.get_or_create(
            player=player, defaults={"under_age": under_age, "barred": False}
        )


class Migration(migrations.Migration):
    dependencies = [("finals", "0002_reviews_and_eligibility")]

    operations = [migrations.RunPython(settle_winners, migrations.RunPython.noop)]
