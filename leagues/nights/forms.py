"""A House game as one plain form, with a row for each player. Scripts only make it quicker."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django import forms

from leagues.forms import reason_field
from leagues.models import RosterEntry, Season
from leagues.nights.queries import night_parameters
from leagues.queries.names import people_of
from leagues.queries.players import season_bans
from leagues.rules.games import MAX_GAMES_A_DAY
from leagues.rules.matching import exact_match, lookalikes
from leagues.rules.people import Person, name_problems
from leagues.sheets.limits import MAX_NAME_LENGTH
from leagues.sheets.names import name_key, tidy_name
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from pubpoker.pages.forms import DateInput, sometimes_needed
from pubpoker.shared.phrases import day, listed
from scoring.hands import BadHand, read_hand
from scoring.house.checks import MAX_CHIPS, MAX_HANDS
from scoring.house.points import best_hand_holders
from scoring.results import Finish, Result

SPARE_ROWS = 10
NOT_DRAWN = "later"


class ChipsField(forms.IntegerField):
    widget = forms.TextInput(attrs={"inputmode": "numeric"})
    default_error_messages = {
        "invalid": "Give the chips as a whole number, such as 2,500.",
        "max_value": "There cannot be that many chips. Count again.",
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_value=MAX_CHIPS, **kwargs)

    def to_python(self, value: Any) -> int | None:
        digits = re.sub(r"[,\s]", "", value or "")
        # Left to itself, Django would take "2.000" for two.
        if digits and not digits.isdecimal():
            raise forms.ValidationError(self.error_messages["invalid"], "invalid")
        return super().to_python(digits)


class StarterForm(forms.Form):
    chips = ChipsField(label="Chips")
    hands = forms.CharField(
        label="Winning hands",
        required=False,
        widget=forms.Textarea({"rows": 1, "spellcheck": "false", "autocapitalize": "none"}),
    )

    name: str
    started: bool
    """They are in this game."""

    @property
    def has_result(self) -> bool:
        return bool(self.cleaned_data.get("chips") or self.cleaned_data.get("hands"))

    @property
    def valid_hands(self) -> tuple[str, ...]:
        """Those that can be ranked, whether or not the form has been sent."""
        return _read_hands(self["hands"].value() or "")[0]

    def clean_hands(self) -> tuple[str, ...]:
        hands, errors = _read_hands(self.cleaned_data["hands"])
        if errors:
            raise forms.ValidationError(errors)
        return hands


class KnownStarterForm(StarterForm):
    playing = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, *, entry: RosterEntry, name: str, line: Line | None, kept_out: bool
    ) -> None:
        """`kept_out` says that a suspension or a bar keeps them out of this game."""
        initial = {"playing": True, **_initial(line)} if line else {}
        super().__init__(data, prefix=entry.player_id, initial=initial)
        self.entry, self.name, self.kept_out = entry, name, kept_out
        self.started = bool(self["playing"].value())

    def clean(self) -> None:
        if self.has_result and not self.started:
            self.add_error("chips", f"Tick {self.name} as playing, or clear their chips and hands.")


class NewStarterForm(StarterForm):
    called = sometimes_needed(
        forms.CharField(
            label="New player's name",
            max_length=MAX_NAME_LENGTH,
            widget=forms.TextInput({"autocapitalize": "words"}),
        )
    )
    guest = forms.BooleanField(label="A guest", required=False)
    someone_else = forms.BooleanField(label="This is someone else", required=False)

    def __init__(
        self, data: Any, *, number: int, line: Line | None, known: Sequence[Person]
    ) -> None:
        """`known` is the roster."""
        initial = {"called": line.name, **_initial(line)} if line else {}
        super().__init__(data, prefix=f"new{number}", initial=initial)
        self.known = known
        self.name = tidy_name(self["called"].value() or "")
        self.started = bool(self.name)

    @property
    def lookalikes(self) -> list[str]:
        """Whom they may already be. A name that fits exactly one player is simply that player."""
        if not self.started or exact_match(self.name, self.known):
            return []
        return [person.label for person in lookalikes(self.name, self.known)]

    def clean(self) -> None:
        if self.has_result and not self.started:
            self.add_error("called", "Everyone pays into the pot, so everyone needs a name.")
        elif (problems := name_problems(self.name)) and not exact_match(self.name, self.known):
            self.add_error("called", problems[0].detail)
        elif self.lookalikes and not self.cleaned_data["someone_else"]:
            names = listed(self.lookalikes, "or")
            self.add_error("called", f"Is this {names}? If so, tick them and clear this row.")


def _initial(line: Line) -> dict[str, Any]:
    return {"chips": line.chips, "hands": "\n".join(line.hands)}


def _read_hands(text: str) -> tuple[tuple[str, ...], list[forms.ValidationError]]:
    written = [line.strip() for line in text.splitlines() if line.strip()]
    if len(written) > MAX_HANDS:
        return (), [forms.ValidationError(f"Give at most {MAX_HANDS} hands.", "too_many_hands")]
    hands, errors = [], []
    for hand in written:
        try:
            hands.append(" ".join(read_hand(hand)))
        except BadHand as fault:
            errors.append(forms.ValidationError(f"“{hand[:40]}” {fault}.", fault.code))
    return tuple(hands), errors


class WhichNightForm(forms.Form):
    date = forms.DateField(label="Night of", widget=DateInput)

    def __init__(self, *args: Any, season: Season, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.first, self.last = season.starts_on, min(season.ends_on, season.today)
        self.fields["date"].widget.attrs |= {"min": str(self.first), "max": str(self.last)}

    def clean(self) -> None:
        if self.last < self.first:
            self.add_error("date", f"This season does not start until {day(self.first)}.")
        elif not self.first <= self.cleaned_data.get("date", self.first) <= self.last:
            self.add_error("date", f"Choose a date from {day(self.first)} to {day(self.last)}.")


class NightGameForm(forms.Form):
    played_on = forms.DateField(label="Played on", widget=DateInput)
    number = forms.IntegerField(label="Game number", min_value=1, max_value=MAX_GAMES_A_DAY)
    version = forms.IntegerField(
        required=False, min_value=1, max_value=10**6, widget=forms.HiddenInput
    )
    dead_chips = ChipsField(label="Dead chips")
    adult = forms.BooleanField(required=False)
    draw = sometimes_needed(
        forms.CharField(label="The best hands tie. Who won the host's draw?", widget=forms.Select)
    )

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        *,
        season: Season,
        roster: Sequence[RosterEntry],
        start: ProposedGame,
        version: int | None,
        same_night: Sequence[Result],
    ) -> None:
        """The fields are filled in from `start`. `same_night` are the night's other games."""
        initial = {
            "played_on": start.played_on,
            "number": start.number,
            "version": version,
            "dead_chips": start.dead_chips or None,
        }
        super().__init__(data, initial=initial)
        self.parameters, self.same_night = night_parameters(season), same_night
        self.fields["adult"].label = f"Everyone new is {self.parameters.min_age} or over"

        people = people_of(season.league)
        labels = {person.id: person.label for person in people}
        lines, strangers = _by_player(start.lines, people)
        bans = season_bans(season)
        kept_out = bans.kept_out_of(start.played_on, start.number or 1) if start.played_on else ()
        rows = (
            KnownStarterForm(
                data,
                entry=entry,
                name=labels[entry.player_id],
                line=lines.get(entry.player_id),
                kept_out=entry.player_id in kept_out,
            )
            for entry in roster
        )
        self.known = [row for row in rows if row.entry.active or row.started or row.initial]
        self.new = [
            NewStarterForm(data, number=number, line=line, known=people)
            for number, line in enumerate([*strangers, *[None] * SPARE_ROWS], 1)
        ]
        drawn = [player for player, line in lines.items() if line.won_draw]
        self.initial["draw"] = next(iter(drawn), None)

    @property
    def rows(self) -> list[StarterForm]:
        return [*self.known, *self.new]

    @property
    def starters(self) -> list[StarterForm]:
        return [row for row in self.rows if row.started]

    @property
    def has_errors(self) -> bool:
        return bool(self.errors) or any(row.errors for row in self.rows)

    @cached_property
    def tied(self) -> list[StarterForm]:
        """Those whose hands leave the bonus to the host's draw."""
        finishes = tuple(Finish(row.prefix, None, hands=row.valid_hands) for row in self.starters)
        rivals = self.same_night if self.parameters.bonus_per == "night" else ()
        holders = best_hand_holders([*rivals, Result(None, finishes)])
        if len(holders) < 2 or not self.parameters.hand_bonus:
            return []
        return [row for row in self.starters if row.prefix in holders]

    @property
    def draw_field(self) -> forms.BoundField:
        players = [(row.prefix, row.name) for row in self.tied]
        choices = [("", "Choose…"), *players, (NOT_DRAWN, "Not drawn yet")]
        self.fields["draw"].widget.choices = choices
        return self["draw"]

    def is_valid(self) -> bool:
        return self.is_bound and not self.has_errors

    def clean(self) -> None:
        if not self.starters:
            detail = "Tick who is playing, or add someone new."
            self.add_error(None, forms.ValidationError(detail, "no_players"))
        newcomers = [row for row in self.new if row.started]
        if newcomers and not self.cleaned_data["adult"]:
            self.add_error("adult", "Confirm their age. Only adults can play.")
        for row in newcomers:
            earlier = self.starters[: self.starters.index(row)]
            if name_key(row.name) in {name_key(each.name) for each in earlier}:
                twice = f"{row.name} is in this game already. Two people need different names."
                row.add_error("called", twice)
        answers = {NOT_DRAWN, *(row.prefix for row in self.tied)}
        if self.tied and self.cleaned_data.get("draw") not in answers:
            self.add_error("draw", "Choose the winner, or say that there has been no draw yet.")

    def read(self, newcomers: Mapping[StarterForm, str]) -> Proposal:
        """`newcomers` gives the id of the player behind each new name."""
        by_chips = sorted(self.starters, key=lambda row: -(row.cleaned_data["chips"] or 0))
        values = self.cleaned_data
        lines = tuple(
            Line(
                row.name,
                position,
                player=newcomers.get(row, row.prefix),
                chips=row.cleaned_data["chips"] or None,
                hands=row.cleaned_data["hands"],
                won_draw=row in self.tied and row.prefix == values["draw"],
            )
            for position, row in enumerate(by_chips, 1)
        )
        game = ProposedGame(values["played_on"], lines, values["number"], values["dead_chips"] or 0)
        return Proposal((game,))


def _by_player(
    lines: Sequence[Line], roster: Sequence[Person]
) -> tuple[dict[str, Line], list[Line]]:
    """A pasted draft has only names. Each that fits exactly one player goes on their row."""
    by_id = {person.id: person for person in roster}
    known: dict[str, Line] = {}
    strangers = []
    for line in lines:
        person = by_id.get(line.player) if line.player else exact_match(line.name or "", roster)
        if person and person.id not in known:
            known[person.id] = line
        else:
            strangers.append(line)
    return known, strangers


class NightDateForm(forms.Form):
    played_on = forms.DateField(label="It was played on", widget=DateInput)
    reason = reason_field("What was wrong?")
