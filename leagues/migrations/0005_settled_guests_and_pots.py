from collections import defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def recover_guests(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The first change of status after a season's end tells what the status was until then."""
    successors = dict(
        apps.get_model("leagues", "Player")
        .objects.exclude(merged_into=None)
        .values_list("pk", "merged_into")
    )
    changes: defaultdict[tuple[str, str], list[tuple[datetime, bool]]] = defaultdict(list)
    trail = apps.get_model("audit", "AuditEntry").objects.filter(action="roster.status_set")
    for each in trail.order_by("at", "id"):
        player = each.subjects["player"][1]
        was_guest = each.facts["status"] == "member"
        changes[each.scope, successors.get(player, player)].append((each.at, was_guest))

    roster = apps.get_model("leagues", "RosterEntry").objects
    for (league, player), made in changes.items():
        for entry in roster.filter(league=league, player=player):
            for season in entry.league.seasons.all():
                zone = ZoneInfo(season.time_zone)
                # Someone imported after it ended had no status in it, so the one given since holds.
                if entry.player.adult_confirmed_at.astimezone(zone).date() > season.ends_on:
                    continue
                later = (was for at, was in made if at.astimezone(zone).date() > season.ends_on)
                if next(later, entry.guest) != entry.guest:
                    entry.guest_in[season.pk] = not entry.guest
            entry.save(update_fields=["guest_in"])


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0001_initial"),
        ("leagues", "0004_newcomers_answers_and_closed_drafts"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="name_order",
            field=models.JSONField(
                default=list,
                help_text="Its players' ids, in the order that then decided spare pennies.",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="paid_under",
            field=models.JSONField(
                help_text="The season's parameters when the first payment was made.", null=True
            ),
        ),
        migrations.AddField(
            model_name="rosterentry",
            name="guest_in",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="A finished season's id → what `guest` was as it ended, if that differs now.",
            ),
        ),
        migrations.RunPython(recover_guests, migrations.RunPython.noop),
    ]
