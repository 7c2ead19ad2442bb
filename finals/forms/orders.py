"""A final's finishing order: the pub game's three forms, and what its preview still asks."""

from collections.abc import Mapping
from typing import Any

from django import forms

from finals.services.drafts import Review
from leagues.entry.forms.entry import EntryForm
from leagues.entry.services.naming import question_field
from leagues.forms.fields import reason_field
from leagues.rules.matching import SOMEONE_NEW, Question

HELP = {
    "text": "One player to a line, with or without places. It can stop where the prizes do.",
    "file": "CSV, TSV, text, XLSX, XLS or ODS, up to 5 MB, with this one result in it.",
}


def for_a_final(form: EntryForm) -> EntryForm:
    """A final has its date already, and nobody in it is unnamed."""
    del form.fields["played_on"]
    for name in HELP.keys() & form.fields.keys():
        form.fields[name].help_text = HELP[name]
    return form


def private_reason(label: str, *, required: bool = True) -> forms.CharField:
    reason = reason_field(label, required=required)
    reason.help_text = "This is never public."
    return reason


class PublishOrderForm(forms.Form):
    use_required_attribute = False  # Or the browser would want a reason before “Check again”.

    def __init__(self, *args: Any, review: Review, reason_label: str, **kwargs: Any) -> None:
        """A reason is asked for only if it has a label."""
        super().__init__(*args, **kwargs)
        self.questions = review.order.questions
        leagues = {each.id: each.league for each in review.entrants}
        for question in self.questions:
            self.fields[question_field(question.key)] = _question(question, leagues)
        if reason_label:
            self.fields["reason"] = private_reason(reason_label)

    @property
    def question_fields(self) -> list[forms.BoundField]:
        return [self[question_field(question.key)] for question in self.questions]


def _question(question: Question, leagues: Mapping[str, str]) -> forms.Field:
    choices = [
        (
            person.id,
            f"{person.name} ({league})" if (league := leagues.get(person.id)) else person.name,
        )
        for person in question.suggestions
    ]
    return forms.ChoiceField(
        label=f"Who is “{question.name}”?",
        choices=[*choices, (SOMEONE_NEW, "Someone else")],
        initial=question.answer,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one."},
    )
