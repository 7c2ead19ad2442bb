"""The page between a result's order and its preview, for a league with its own scheme."""

from typing import Any

from babel.numbers import get_currency_precision
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from leagues.access import Power
from leagues.entry.forms.details import DetailsForm
from leagues.entry.services.details import details_of, set_details
from leagues.entry.views.preview import SeasonDraftView
from leagues.models import Draft
from pubpoker.shared.problems import Refused


class FillIn(SeasonDraftView):
    template_name = "entry/details.html"

    def load_draft(self) -> HttpResponse | None:
        try:
            self.details = details_of(self.object)
        except Refused as refused:
            messages.info(self.request, refused.problems[0].detail)
            return redirect(self.object)
        book, governs = self.object.season.book, self.power >= Power.GOVERN
        self.form = DetailsForm(self.data, details=self.details, book=book, governs=governs)
        return None

    def save(self, form: DetailsForm) -> Draft:
        return set_details(self.object, placings=form.placings, **form.of_game)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        book, finishes = self.object.season.book, self.details.result.finishes
        rebuys, addons = sum(f.rebuys for f in finishes), sum(f.addons for f in finishes)
        return super().get_context_data(
            league=self.league,
            draft=self.object,
            book=book,
            places=get_currency_precision(book.currency),
            pool=book.money.pool(len(finishes), rebuys, addons),
            pool_of_buy_ins=book.money.pool(len(finishes)),
            **kwargs,
        )
