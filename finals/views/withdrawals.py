"""Taking back a final's result."""

from django.http import HttpResponse

from finals.forms.decisions import TakeBackForm
from finals.queries.seats import describe
from finals.services.withdrawals import withdraw_result
from finals.views.confirming import confirm
from finals.views.door import managed_final
from finals.views.managing import manage_url
from pubpoker.pages.forms import posted
from pubpoker.pages.tags import moment
from pubpoker.pages.views import SignedInRequest, require_head_office


def withdraw(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    final, form = managed_final(request, pk), TakeBackForm(posted(request))

    def decide() -> list[str]:
        if not final.played:
            return []
        entered = final.versions.get(number=final.version).at
        outcome = withdraw_result(
            final, actor=request.user, version=final.version, reason=form.given_reason
        )
        effects = [
            f"The result entered on {moment(entered)} is taken back",
            *describe(outcome.events, request.user),
            *(each.detail.removesuffix(".") for each in outcome.warnings),
        ]
        return list(dict.fromkeys(effects))

    return confirm(
        request,
        form,
        decide,
        title=f"Take back the result of {final}?",
        intro="The final is then still to be played, and its result can be entered afresh. "
        "To change a place or a stack, correct the result instead.",
        button="Take the result back",
        back=manage_url(pk),
        destructive=True,
    )
