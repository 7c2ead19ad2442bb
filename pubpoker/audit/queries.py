"""Reading the audit trail, with today's names put back in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from pubpoker.audit.models import AuditEntry
from pubpoker.audit.services import OVERRIDE_WORDS, Action
from pubpoker.shared.folding import matches
from pubpoker.shared.search import words_in


@dataclass(frozen=True)
class AuditLine:
    entry: AuditEntry
    sentence: str

    @property
    def rules_set_aside(self) -> list[str]:
        return [OVERRIDE_WORDS.get(code, "A rule was set aside") for code in self.entry.overridden]


def trail(*, scope: str = "", search: str = "", overrides: bool = False) -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.select_related("actor")
    if scope:
        entries = entries.filter(scope=scope)
    if search:
        keys = [key for key, each in Action.known.items() if matches(search, each.sentence)]
        said = words_in(search, "actor__email", "actor__name", "reason")
        entries = entries.filter(said | Q(action__in=keys))
    return entries.exclude(overridden=[]) if overrides else entries


def audit_lines(
    entries: Iterable[AuditEntry], leagues: Mapping[str, str] | None = None
) -> list[AuditLine]:
    """Each entry as a sentence, in one query for each kind of subject.

    `leagues` gives, by id, what to call an entry's league in place of its name.
    """
    entries = list(entries)
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        for label, pk in entry.subjects.values():
            wanted[label].add(pk)
    models: dict[str, type[Model]] = {label: apps.get_model(label) for label in wanted}
    found = {label: models[label]._default_manager.in_bulk(pks) for label, pks in wanted.items()}

    def sentence(entry: AuditEntry) -> str:
        pattern, names = Action.known[entry.action].sentence, {}
        for role, (label, pk) in entry.subjects.items():
            kind = models[label]._meta.verbose_name
            names[role] = found[label].get(pk) or f"a {kind} (since deleted)"
            if pk not in found[label]:  # Not "the round a round (since deleted)".
                pattern = pattern.replace(f"the {kind} {{{role}}}", f"{{{role}}}")
        if leagues and entry.scope in leagues:
            names["league"] = leagues[entry.scope]
        return pattern.format(**names, **entry.facts)

    return [AuditLine(entry, sentence(entry)) for entry in entries]
