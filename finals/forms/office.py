"""The forms of head office and managers: plans, draws, choices and overrides."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Q
from django.utils import timezone

from finals.forms.results import private_reason
from finals.models import Championship, Final
from finals.queries.office import rounds_to_plan
from finals.services.drafts import PLACEHOLDER_REASON
from leagues.models import Company, Player, Region, Round, Season
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.forms import DateInput
from pubpoker.shared.phrases import ordinal
from pubpoker.shared.problems import Override


class LinesField(forms.CharField):
    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class LocalDateTimeField(forms.DateTimeField):
    """Shown and typed by the clock of `zone`."""

    zone: tzinfo | None = None

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().to_python(value)


class WhenAndWhereForm(forms.Form):
    name = forms.CharField(max_length=200)
    held_on = forms.DateField(label="Date", widget=DateInput)
    start_time = forms.TimeField(
        label="Starts at",
        initial="12:00",
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        help_text="Local time, where it is played.",
    )
    place = forms.CharField(max_length=200, required=False)

    def __init__(self, *args: Any, championship: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.championship: Championship = championship


class OfferedFinalForm(WhenAndWhereForm):
    reply_by = LocalDateTimeField(
        label="Reply before",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text="A seat not accepted by then passes down. Leave it empty for no deadline.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zone = self.initial.get("zone") or ZoneInfo(Company.current().time_zone)
        self.fields["reply_by"].zone = zone  # type: ignore[attr-defined]


class NationalForm(OfferedFinalForm):
    holidays = forms.IntegerField(
        label="Trips to be won",
        min_value=1,
        max_value=100,
        help_text="Play stops when this many players are left.",
    )
    carries_over = forms.BooleanField(
        label="A seat can be carried over to the next national",
        required=False,
        help_text="Until there is a later national, no seat can be carried.",
    )

    field_order = ["name", "held_on", "holidays", "carries_over"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.championship.has_trip:
            del self.fields["holidays"]


class RegionalForm(OfferedFinalForm):
    national = forms.ModelChoiceField(
        Final.objects.none(), label="Its seats are for", empty_label=None
    )
    prizes = LinesField(
        label="Other prizes", required=False, help_text="Those below the seats, one to a line."
    )

    field_order = ["name", "national"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        nationals = self.championship.nationals
        open_or_own = Q(version=0) | Q(pk=self.initial.get("national"))
        national: Any = self.fields["national"]
        national.queryset = nationals.filter(open_or_own)
        national.initial = nationals.filter(version=0, held_on__gte=timezone.localdate()).first()


class RoundsRegionalsForm(RegionalForm):
    name = None  # type: ignore[assignment]
    round_ = forms.ModelChoiceField(Round.objects.none(), label="Round", empty_label=None)
    region = forms.ModelChoiceField(
        Region.objects.all(), required=False, empty_label="Every region that lacks one"
    )

    field_order = ["round_", "region", "national"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rounds = rounds_to_plan(self.championship)
        self.fields["round_"].queryset = self.rounds  # type: ignore[attr-defined]


class ManagerForm(InviteForm):
    subject = forms.ChoiceField(label="They manage")

    def __init__(self, *args: Any, championship: Championship, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        regions, finals = list(Region.objects.all()), list(championship.finals.all())
        self.subjects: dict[str, Region | Final] = {each.pk: each for each in regions}
        self.subjects |= {each.pk: each for each in finals}
        self.fields["subject"].choices = [  # type: ignore[attr-defined]
            ("", "Choose a region or a final"),
            ("Every regional of a region", [(each.pk, each.name) for each in regions]),
            ("One final", [(each.pk, each.name) for each in finals]),
        ]

    def clean_subject(self) -> Region | Final:
        return self.subjects[self.cleaned_data["subject"]]


FINAL_FORMS: dict[str, type[WhenAndWhereForm]] = {
    Final.Kind.REGIONAL: RegionalForm,
    Final.Kind.NATIONAL: NationalForm,
    Final.Kind.TRIP: WhenAndWhereForm,
}


class TakeBackForm(forms.Form):
    reason = private_reason("Why is it being taken back?")


class OverrideForm(forms.Form):
    reason = private_reason("Why set the rule aside?")

    def override(self, *codes: str) -> Override:
        return Override(frozenset(codes), reason_in(self))


def reason_in(form: forms.Form) -> str:
    """What would follow is shown before a reason is typed, so one stands in until then."""
    return str(form.cleaned_data["reason"]) if form.is_valid() else PLACEHOLDER_REASON


class DrawForm(forms.Form):
    def __init__(self, *args: Any, players: Sequence[Player], labels: Mapping[str, str]) -> None:
        super().__init__(*args)
        self.players = players
        places = [("", "Choose"), *((n, f"Drawn {ordinal(n)}") for n in range(1, len(players) + 1))]
        for player in players:
            self.fields[player.pk] = forms.TypedChoiceField(
                label=labels.get(player.pk, player.name), choices=places, coerce=int
            )

    def clean(self) -> None:
        taken = set()
        for player, place in list(self.cleaned_data.items()):
            if place in taken:
                detail = f"Someone else was drawn {ordinal(place)}. Change one."
                self.add_error(player, forms.ValidationError(detail, "drawn_twice"))
            taken.add(place)

    @property
    def order(self) -> list[Player]:
        return sorted(self.players, key=lambda each: self.cleaned_data[each.pk])


class KeepSeatForm(forms.Form):
    season = forms.ChoiceField(label="They keep the seat from", widget=forms.RadioSelect)

    def __init__(self, *args: Any, seasons: Sequence[Season]) -> None:
        super().__init__(*args)
        self.seasons = {each.pk: each for each in seasons}
        choices = [(each.pk, each.league.label) for each in seasons]
        self.fields["season"].choices = choices  # type: ignore[attr-defined]

    def clean_season(self) -> Season:
        return self.seasons[self.cleaned_data["season"]]


class PaidForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=1000, required=False)


class BirthDateForm(forms.Form):
    born_on = forms.DateField(label="Birth date", widget=DateInput, help_text="It is never public.")
