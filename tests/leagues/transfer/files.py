"""Files as leagues keep them, and the short way through an import."""

from datetime import date, timedelta

from django.apps import apps

from leagues.services import league_admin
from leagues.transfer.services.preparing import start_import
from leagues.transfer.services.publishing import AS_HISTORY, publish_import
from leagues.transfer.services.reviewing import review_import
from pubpoker.shared.problems import Override

HISTORY = Override(AS_HISTORY, "From the old spreadsheet")
FIRST = date(2026, 1, 6)
"""A Tuesday, a year before the tests' today."""
REGULARS = ["Ada Quill", "Bram Oakes", "Cleo Marsh"]


def rows(games):
    """A row for each placing, from dates and their finishing orders."""
    lines = [
        f"{played_on},{place},{name}"
        for played_on, order in games.items()
        for place, name in enumerate(order, 1)
    ]
    return "\n".join(["Date,Place,Player", *lines])


def weekly(weeks, first=FIRST, names=REGULARS):
    """The winner changes each week."""
    turns = (week % len(names) for week in range(weeks))
    return {first + timedelta(weeks=w): names[t:] + names[:t] for w, t in enumerate(turns)}


def own_league(organiser, rules="pub", name="The Old Guard", **fields):
    league = league_admin.add_league(actor=organiser, name=name, rules=rules, **fields)
    league.memberships.get_or_create(user=organiser)
    return league


def upload(league, actor, *texts, **options):
    files = [(f"part {number}.csv", text.encode()) for number, text in enumerate(texts, 1)]
    return start_import(league, files, actor=actor, **options)


def review(import_):
    return review_import(import_, HISTORY)


def publish(import_, actor, **options):
    return publish_import(import_, actor=actor, **{"adult": True, "override": HISTORY, **options})


def move_in(league, actor, *texts, **options):
    return publish(upload(league, actor, *texts), actor, **options)


def spans(league):
    return [(str(s.starts_on), str(s.ends_on), s.games.count()) for s in league.seasons.reverse()]


def everything(*besides):
    """Every row about leagues, but for what only counts changes or is worked out afresh."""
    ignored = {"revision", "settled_at", "void_noted"}
    return {
        model.__name__: sorted(
            str({k: v for k, v in row.items() if k not in ignored})
            for row in model.objects.values(
                *(f.attname for f in model._meta.fields if not f.auto_created)
            )
        )
        for model in apps.get_app_config("leagues").get_models()
        if model.__name__ not in ("Import", *besides)
    }
