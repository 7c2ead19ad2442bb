"""What a preview asks before it publishes: who each name is, and for any override."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms

from leagues.entry.queries import RosterChoice
from leagues.entry.services.base import question_field
from leagues.entry.services.drafts import Review
from leagues.forms import reason_field
from leagues.rules.games import DEADLINE_PASSED, HISTORY
from leagues.rules.matching import SOMEONE_NEW, Matching, NameQuestion
from leagues.rules.people import Person
from leagues.sheets.limits import MAX_CELL_LENGTH
from leagues.sheets.names import name_key
from pubpoker.pages.forms import sometimes_needed
from pubpoker.shared.problems import Override

NOBODY_OF_THAT_NAME = "Nobody has that name. Pick one from the list."


class NameQuestionsForm(forms.Form):
    """Asks who each doubtful name is, for a season's draft, a final's or an import."""

    someone_else = "Someone new"
    remembers_answers = True

    def ask(self, questions: Sequence[NameQuestion], hints: Mapping[str, str]) -> None:
        """Add their fields. `hints` tell players apart, by id."""
        self.questions = questions
        for question in questions:
            choices = [(each.id, self.describe(each, hints)) for each in question.suggestions]
            note = f"If it is {question.suggestions[0].label}, that is remembered for next time."
            self.fields[question_field(question.key)] = forms.ChoiceField(
                label=f"Who is “{question.name}”?",
                help_text=note if question.remembered and self.remembers_answers else "",
                choices=[*choices, (SOMEONE_NEW, self.someone_else)],
                initial=question.answer,
                widget=forms.RadioSelect,
                error_messages={"required": "Choose one."},
            )

    def describe(self, person: Person, hints: Mapping[str, str]) -> str:
        if person.id in hints:
            return f"{person.label} ({hints[person.id]})"
        return person.label if person.note else f"{person.name} (new in this file)"

    @property
    def question_fields(self) -> list[forms.BoundField]:
        return [self[question_field(question.key)] for question in self.questions]


def answers_in(data: Mapping[str, Any]) -> dict[str, str]:
    prefix = question_field("")
    return {
        name.removeprefix(prefix): data[name]
        for name in data
        if name.startswith(prefix) and "\0" not in name + data[name]
    }


class PublishForm(NameQuestionsForm):
    """Asks only what this draft leaves open."""

    adult = forms.BooleanField(required=False)
    overriding = forms.ChoiceField(
        label="The deadline has passed",
        required=False,
        widget=forms.RadioSelect,
        choices=[
            (HISTORY, "Load as history, from before this site"),
            (DEADLINE_PASSED, "Set the deadline aside and publish"),
            ("", "Keep late results unscored"),
        ],
    )
    reason = sometimes_needed(reason_field("Reason for the override"))

    def __init__(
        self,
        *args: Any,
        review: Review,
        min_age: int,
        may_override: bool,
        setting_aside: frozenset[str],
        hints: Mapping[str, str],
        **kwargs: Any,
    ) -> None:
        """`setting_aside` is the override that the review was made under."""
        super().__init__(*args, **kwargs)
        self.setting_aside = setting_aside
        self.ask(review.matching.questions, hints)
        self.fields["adult"].label = f"Add the new players. They are all {min_age} or over"

        overdue = [p.week for p in review.plans if p.week and p.week.overdue and p.is_news]
        if review.amendment or setting_aside or not (overdue and may_override):
            del self.fields["overriding"]
        else:
            backdated = all(week.backdated for week in overdue)
            self.initial["overriding"] = HISTORY if backdated else DEADLINE_PASSED
        if review.amendment:
            self.fields["reason"].label, self.fields["reason"].required = "What was wrong?", True
        elif "overriding" not in self.fields and not setting_aside:
            del self.fields["reason"]

    def clean(self) -> dict[str, Any]:
        if self.override.codes and self.cleaned_data.get("reason") == "":
            self.add_error(
                "reason", forms.ValidationError("An override needs a reason.", "required")
            )
        return self.cleaned_data

    @property
    def override(self) -> Override:
        codes = self.setting_aside.union(filter(None, [self.cleaned_data.get("overriding")]))
        return Override(codes, self.cleaned_data.get("reason", "") if codes else "")


class SameAsForm(forms.Form):
    """For each name that is new or in question, a box in which to say who it really is."""

    def __init__(self, data: Any, *, matching: Matching, roster: Iterable[RosterChoice]) -> None:
        super().__init__(data)
        self.roster = {name_key(each.name): each for each in roster}
        names = {each.key: each.name for each in matching.questions}
        names |= {name_key(each.name): each.name for each in matching.newcomers}
        self.keys = {same_as_field(key): key for key in names if self.roster}
        self.fields = {field: same_as(names[key]) for field, key in self.keys.items()}

    def clean(self) -> None:
        for name, typed in list(self.cleaned_data.items()):
            if typed and name_key(typed) not in self.roster:
                self.add_error(name, NOBODY_OF_THAT_NAME)

    @property
    def answers(self) -> dict[str, str]:
        return {
            self.keys[name]: self.roster[name_key(typed)].id
            for name, typed in self.cleaned_data.items()
            if typed
        }


def same_as_field(key: str) -> str:
    return f"same-as-{key.encode().hex()}"


def same_as(name: str, help_text: str = "") -> forms.Field:
    """Its page needs a `datalist` with the id `people`."""
    field = forms.CharField(
        label=name,
        help_text=help_text,
        max_length=MAX_CELL_LENGTH,
        widget=forms.TextInput(
            {"list": "people", "placeholder": "Is really…", "autocomplete": "off"}
        ),
    )
    return sometimes_needed(field)
