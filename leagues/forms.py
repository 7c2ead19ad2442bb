"""The forms of leagues, seasons, weeks, games and the roster."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from leagues.models import Company, Game, League, Player, Region, Report, Season
from leagues.models.requests import MAX_REASON_LENGTH
from leagues.models.seasons import MAX_TITLE_LENGTH
from leagues.rules.games import DEADLINE_PASSED
from pubpoker.pages.forms import DateInput
from pubpoker.shared.phrases import day, zone_name
from pubpoker.shared.problems import NO_OVERRIDE, Override
from scoring.books import Book
from scoring.scheme import Feature

AREAS = ("Europe", "Africa", "America", "Asia", "Atlantic", "Australia", "Indian", "Pacific")


def reason_field(label: str, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=required,
        max_length=MAX_REASON_LENGTH,
        help_text="Only this league's organisers and head office see this.",
    )


@cache
def zone_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """Cities, by part of the world."""
    cities = sorted((zone_name(zone), zone) for zone in available_timezones())
    return [
        (area, [(zone, city) for city, zone in cities if zone.startswith(f"{area}/")])
        for area in AREAS
    ]


class DeadlineOverrideForm(forms.Form):
    """Asks for a reason when, and only when, a deadline has to be set aside."""

    override_reason = reason_field("Why set the deadline aside?")

    def __init__(self, *args: Any, overriding: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reason = self.fields.pop("override_reason")
        if overriding:
            self.fields["override_reason"] = reason

    @property
    def override(self) -> Override:
        reason = self.cleaned_data.get("override_reason")
        return Override(frozenset({DEADLINE_PASSED}), reason) if reason else NO_OVERRIDE


class AnswerForm(forms.Form):
    answer = reason_field("A note for the organiser", required=False)


class WithdrawForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    reason = reason_field("Why is it being withdrawn?")


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = [
            "name",
            "plays_on",
            "starts_at",
            "time_zone",
            "qualifying_places",
            "visibility",
            "money_visibility",
        ]
        widgets = {"starts_at": forms.TimeInput({"type": "time"}, format="%H:%M")}
        labels = {"visibility": "Who can see it", "money_visibility": "Who can see its money"}
        help_texts = {
            "money_visibility": "Ranks and points always show, even if money decides them.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        company = Company.current()
        if not self.instance._state.adding and not self.instance.feeds_finals:
            del self.fields["qualifying_places"]
        else:
            places = self.fields["qualifying_places"]
            places.required = False
            if not self.instance.has_own_places:
                self.initial["qualifying_places"] = None
            places.help_text = (
                "Seats at the regional final, from the next season. Leave it empty to follow the "
                f"company. {company.qualifying_rule.describe()}"
            )
        if self.instance._state.adding or not _has_money(self.instance):
            del self.fields["money_visibility"]
        zone = self.initial["time_zone"] = self.instance.time_zone or company.time_zone
        self.fields["time_zone"] = forms.ChoiceField(
            required=False,
            choices=zones_with(zone),
            help_text="A season that has ended, or has deadlines, keeps the zone that it has.",
        )

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.initial["time_zone"])


def zones_with(zone: str) -> list[Any]:
    """The usual choices, and one that was set through the API."""
    choices = zone_choices()
    listed = any(zone == key for _, cities in choices for key, _ in cities)
    return list(choices) if listed else [(zone, zone), *choices]


def _has_money(league: League) -> bool:
    books = [league.book, *(season.book for season in league.seasons.all())]
    return any(Feature.MONEY in book.features for book in books)


class StatusForm(forms.Form):
    status = forms.ChoiceField(
        label="This league is",
        widget=forms.RadioSelect,
        choices=[
            (League.Status.ACTIVE, "Active: it gets a season in each new round"),
            (League.Status.PAUSED, "Paused: new rounds skip it"),
            (League.Status.LEFT, "Gone: new rounds skip it, and only a search finds it"),
        ],
    )
    rest_remaining = forms.BooleanField(
        label="Mark its weeks still to come as no game",
        required=False,
        help_text="They are due again once it is active. Otherwise they stay due, and are voided "
        "if no result arrives.",
    )


class SeasonForm(forms.Form):
    """Asks only what the league's book leaves open."""

    starts_on = forms.DateField(
        label="First day", widget=DateInput, help_text="A Monday, or the first day of a round."
    )
    ends_on = forms.DateField(
        label="Last day",
        required=False,
        widget=DateInput,
        help_text="Without one, it runs for its year or until the next season starts.",
    )
    summer = forms.BooleanField(
        label="A summer season", required=False, help_text="Its small matches count too."
    )

    def __init__(self, *args: Any, book: Book, is_new: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if book.weekly:
            del self.fields["ends_on"]
        else:
            self.fields["starts_on"].help_text = ""
        if not is_new or Feature.SUMMER not in book.features:
            del self.fields["summer"]


class SeasonTitleForm(forms.Form):
    title = forms.CharField(
        label="Name",
        required=False,
        max_length=MAX_TITLE_LENGTH,
        help_text="Such as Spring 2027. Without one, its dates name it.",
    )


class RestForm(DeadlineOverrideForm):
    note = forms.CharField(
        label="Why no game?", required=False, max_length=100, help_text="Players see this."
    )


class AskForTimeForm(forms.Form):
    reason = reason_field("Why do you need more time?")


class ExtendForm(DeadlineOverrideForm):
    due_on = forms.DateField(label="Due by the end of", widget=DateInput)
    answer = reason_field("A note for the organiser", required=False)


class RegionWeekForm(forms.Form):
    region = forms.ModelChoiceField(Region.objects.all(), required=False, empty_label="All regions")
    day = forms.DateField(label="Any day in the week", widget=DateInput)

    def clean_day(self) -> object:
        if self.cleaned_data["day"].year < 1970:
            raise forms.ValidationError("Check the year.")
        return self.cleaned_data["day"]


class PlayerForm(forms.ModelForm[Player]):
    someone_else = forms.BooleanField(
        label="This is someone else", required=False, widget=forms.HiddenInput
    )

    field_order = ["name", "someone_else", "adult"]

    class Meta:
        model = Player
        fields = ["name", "born_on", "email", "phone"]
        widgets = {"born_on": DateInput, "phone": forms.TelInput}
        help_texts = {
            "name": "As it appears in the standings.",
            "born_on": "This and the contact details are never public.",
        }

    def ask_if_someone_else(self, doubt: str) -> None:
        """For a valid form, whose name may be another player's."""
        self.fields["someone_else"].widget = forms.CheckboxInput()
        if not self.cleaned_data["someone_else"]:
            self.add_error("someone_else", doubt)


class NewPlayerForm(PlayerForm):
    adult = forms.BooleanField(label="They are 18 or over", required=False)


class GameChoice(forms.ModelChoiceField[Game]):
    def label_from_instance(self, obj: Game) -> str:
        return day(obj.played_on)


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["game", "message", "contact"]
        labels = {"message": "What is wrong?", "contact": "Your name, or how to reach you"}
        widgets = {"message": forms.Textarea({"rows": 4})}

    def __init__(self, *args: Any, season: Season, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["game"] = GameChoice(
            season.games.all(), label="Which game?", required=False, empty_label="No one game"
        )
