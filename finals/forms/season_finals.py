"""The plan of a season's own final."""

import re
from datetime import time
from decimal import Decimal
from typing import Any

from django import forms

from finals.forms.office import OfferedFinalForm
from finals.models import Final
from finals.services.season_finals import default_name, has_pot
from leagues.company.forms import QualifyingFields
from leagues.models import Season
from leagues.rules.qualifying import Qualifying

USUAL = {"start_time": time(19), "payouts": "50, 30, 20"}
USUAL_RULE = Qualifying(places=8)
RULE_FIELDS = tuple(QualifyingFields.base_fields)
_SHARE = re.compile(r"[0-9]{1,3}(\.[0-9]+)?")


class SharesField(forms.CharField):
    def clean(self, value: Any) -> list[Decimal]:
        shares = re.findall(r"[^\s,;/%]+", super().clean(value))
        if not all(map(_SHARE.fullmatch, shares)):
            raise forms.ValidationError("Give percentages, such as 50, 30, 20.", "invalid")
        return list(map(Decimal, shares))


class SeasonFinalForm(QualifyingFields, OfferedFinalForm):
    stack_formula = forms.CharField(
        label="Starting stacks",
        required=False,
        max_length=500,
        widget=forms.TextInput({"autocapitalize": "off", "spellcheck": "false"}),
        help_text=(
            "A formula of points, rank and played, such as 5000 + 25 * round(points). "
            "Without one, everyone starts with the same."
        ),
    )
    payouts = SharesField(
        label="Shares of the season pot",
        required=False,
        max_length=400,
        help_text="Percentages, winner first. Leave it empty to keep the pot out of the final.",
    )

    def __init__(self, data: Any, *, season: Season, final: Final | None) -> None:
        if final:
            initial = vars(final) | {"payouts": ", ".join(final.payouts)}
        else:
            initial = USUAL | {"name": default_name(season)}
        rule = self.values_for(season.qualifying_rule if final else USUAL_RULE)
        super().__init__(data, initial=initial | rule | {"zone": season.zone})
        self.fields["kind"].label = "Who qualifies"
        fixed = [*RULE_FIELDS] if season.seats_awarded else []
        if final and final.played:
            fixed += ["stack_formula", "payouts"]
        elif not (has_pot(season) or (final and final.payouts)):
            fixed.append("payouts")
        for name in fixed:
            del self.fields[name]

    @property
    def plan(self) -> dict[str, Any]:
        typed = {name: each for name, each in self.cleaned_data.items() if name not in RULE_FIELDS}
        return typed | ({"qualifying": self.typed_rule} if "kind" in self.fields else {})
