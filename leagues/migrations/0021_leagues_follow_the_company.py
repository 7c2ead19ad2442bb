from typing import Any

from django.db import migrations

PUB_SCORING = {
    "min_players": 2,
    "min_age": 18,
    "points_per_player": 40,
    "bonuses": [1500, 1000, 750, 500, 250, 100],
}
PUB_CALENDAR = {"min_games": 10, "weeks_to_upload": 4}
PUB_PLACES = 3


def differing(given: dict[str, Any], usual: dict[str, Any]) -> list[str]:
    return [key for key, value in usual.items() if given.get(key, value) != value]


def follow_the_company(apps: Any, schema_editor: Any) -> None:
    """The company starts with the pub book's numbers, so any others are a league's own."""
    leagues = apps.get_model("leagues", "League").objects
    leagues.filter(qualifying_places=PUB_PLACES).update(qualifying_places=None)
    pubs = leagues.filter(rules="pub", venue__isnull=False)
    pubs.update(feeds_finals=True)
    for pk, numbers in list(pubs.values_list("pk", "parameters")):
        scoring = ["scoring"] if differing(numbers, PUB_SCORING) else []
        if found := scoring + differing(numbers.get("weekly", {}), PUB_CALENDAR):
            leagues.filter(pk=pk).update(departures=found)


def give_places_back(apps: Any, schema_editor: Any) -> None:
    leagues = apps.get_model("leagues", "League").objects
    leagues.filter(qualifying_places=None).update(qualifying_places=PUB_PLACES)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0020_company_terms")]

    operations = [migrations.RunPython(follow_the_company, give_places_back)]
