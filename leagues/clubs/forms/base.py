"""What a club's forms share."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from django import forms
from django.db.models import QuerySet

from leagues.clubs.access import Actor
from leagues.clubs.queries.clubs import members
from leagues.clubs.services.voting import VoteOptions
from leagues.models import League, RosterEntry
from leagues.queries.names import page_labels
from pubpoker.pages.forms import DateInput


class _ByName:
    """Offers roster entries by their players' ids, under the names that the league uses."""

    league: League

    def label_from_instance(self, obj: RosterEntry) -> str:
        return page_labels(self.league)[obj.player_id]


class EntryField(_ByName, forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, league: League, among: QuerySet[RosterEntry], **kwargs: Any) -> None:
        self.league = league
        super().__init__(among, to_field_name="player_id", **kwargs)


class EntriesField(_ByName, forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def __init__(self, league: League, among: QuerySet[RosterEntry], **kwargs: Any) -> None:
        self.league = league
        super().__init__(among, to_field_name="player_id", **kwargs)


class ClubForm(forms.Form):
    collapsed: tuple[str, ...] = ()
    """The fields that few need, which wait behind "More options"."""

    def __init__(self, data: Any, actor: Actor, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.actor, self.league = actor, actor.league

    def main_fields(self) -> Iterator[forms.BoundField]:
        return (each for each in self if each.name not in self.collapsed)

    def more_fields(self) -> list[forms.BoundField]:
        return [each for each in self if each.name in self.collapsed]

    def more_in_use(self) -> bool:
        return self.is_bound and any(each.errors or each.value() for each in self.more_fields())


class AskingForm(ClubForm):
    """Opens a vote. An organiser can also record one that was taken elsewhere."""

    collapsed: tuple[str, ...] = ("closes_on", "by_hands", "announced_on")

    closes_on = forms.DateField(
        label="Last day for votes",
        required=False,
        widget=DateInput,
        help_text="Three days from now, unless the game comes sooner.",
    )
    by_hands = forms.BooleanField(label="The vote is by a show of hands", required=False)
    announced_on = forms.DateField(
        label="Announced or asked on", required=False, widget=DateInput, help_text="If not today."
    )

    def __init__(self, data: Any, actor: Actor, **kwargs: Any) -> None:
        super().__init__(data, actor, **kwargs)
        if not actor.governs:
            del self.fields["by_hands"], self.fields["announced_on"]

    def add_asker(self, **options: Any) -> None:
        if self.actor.governs:
            among = members(self.league)
            self.fields["asked_by"] = EntryField(self.league, among, required=False, **options)

    @property
    def asking(self) -> VoteOptions:
        given = self.cleaned_data
        return VoteOptions(
            **{each.name: given[each.name] for each in fields(VoteOptions) if each.name in given}
        )
