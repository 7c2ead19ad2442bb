"""Taking back a final's result."""

from finals.forms.decisions import TakeBackForm
from finals.models import Final
from finals.queries.seats import describe
from finals.services.withdrawals import withdraw_result
from finals.views.confirming import DecisionView
from pubpoker.pages.generic import OfficeFormView
from pubpoker.pages.tags import moment


class Withdraw(OfficeFormView[Final], DecisionView[Final]):
    model = Final
    form_class = TakeBackForm
    title = "Take back the result of {object}?"
    intro = (
        "The final is then still to be played, and its result can be entered afresh. To change a "
        "place or a stack, correct the result instead."
    )
    button = "Take the result back"
    destructive = True
    back_name = "manage-final"

    def perform(self, form: TakeBackForm) -> list[str]:
        final = self.object
        if not final.played:
            return []
        entered = final.versions.get(number=final.version).at
        outcome = withdraw_result(
            final, actor=self.actor, version=final.version, reason=form.given_reason
        )
        effects = [
            f"The result entered on {moment(entered)} is taken back",
            *describe(outcome.events, self.actor),
            *(each.detail.removesuffix(".") for each in outcome.warnings),
        ]
        return list(dict.fromkeys(effects))
