"""Reading the audit trail, with today's names put back in."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from pubpoker.audit.models import AuditEntry
from pubpoker.audit.services import Action


@dataclass(frozen=True)
class Told:
    entry: AuditEntry
    sentence: str


def trail(*, scope: str = "", search: str = "", overrides: bool = False) -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.select_related("actor")
    if scope:
        entries = entries.filter(scope=scope)
    if search:
        keys = [key for key, each in Action.known.items() if search.lower() in each.sentence]
        entries = entries.filter(
            Q(actor__email__icontains=search)
            | Q(actor__name__icontains=search)
            | Q(reason__icontains=search)
            | Q(action__in=keys)
        )
    return entries.exclude(overridden=[]) if overrides else entries


def tell(entries: Iterable[AuditEntry]) -> list[Told]:
    """Each entry as a sentence, in one query for each kind of subject."""
    entries = list(entries)
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        for label, pk in entry.subjects.values():
            wanted[label].add(pk)
    models: dict[str, type[Model]] = {label: apps.get_model(label) for label in wanted}
    found = {label: models[label]._default_manager.in_bulk(pks) for label, pks in wanted.items()}

    def sentence(entry: AuditEntry) -> str:
        names = {
            role: found[label].get(pk) or f"a {models[label]._meta.verbose_name} (since deleted)"
            for role, (label, pk) in entry.subjects.items()
        }
        return Action.known[entry.action].sentence.format(**names, **entry.facts)

    return [Told(entry, sentence(entry)) for entry in entries]
