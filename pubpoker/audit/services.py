"""Writing the audit trail. Each app declares its actions, with the sentence that tells of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Model
from django.utils import timezone

from pubpoker.audit.models import AuditEntry

OVERRIDE_WORDS: dict[str, str] = {}
"""By its code, what setting a rule aside meant. Each app adds its own in `ready()`."""


@dataclass(frozen=True)
class Action:
    key: str
    sentence: str
    """What the actor did, with a `{field}` for each subject and fact."""

    known: ClassVar[dict[str, "Action"]] = {}

    def __post_init__(self) -> None:
        self.known[self.key] = self

    def record(
        self,
        actor: AbstractBaseUser | None,
        *,
        reason: str = "",
        overridden: Iterable[str] = (),
        at: datetime | None = None,
        **details: Model | str | int | None,
    ) -> None:
        """Add an entry. A subject called `league` also files it under that league."""
        details = {name: each for name, each in details.items() if each is not None}
        subjects = {role: each for role, each in details.items() if isinstance(each, Model)}
        AuditEntry.objects.create(
            at=at or timezone.now(),
            actor_id=actor.pk if actor else None,
            action=self.key,
            scope=subjects["league"].pk if "league" in subjects else "",
            subjects={role: [each._meta.label_lower, each.pk] for role, each in subjects.items()},
            facts={name: value for name, value in details.items() if name not in subjects},
            overridden=sorted(overridden),
            reason=reason,
        )
