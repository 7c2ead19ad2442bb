"""Head office's pages that give a championship its nationals and its trip."""

from dataclasses import asdict

from django.forms import Form
from django.http import Http404
from django.urls import reverse_lazy
from django.utils import timezone

from finals.forms.office import NationalForm
from finals.forms.stages import BookForm, TripForm
from finals.models import Final
from finals.rules.stages import BOOK_TRIP_PLACE, Month, next_book_plan
from finals.services import planning
from finals.views.base import plan_url
from finals.views.championships import ChampionshipFormView
from pubpoker.pages.generic import OfficeFormView
from pubpoker.shared.phrases import counted, listed


class PlanByTheBook(OfficeFormView[None]):
    form_class = BookForm
    title = "The pub book's championship"
    intro = (
        f"Two nationals, then a trip to {BOOK_TRIP_PLACE}. A seat at the first can be carried over "
        "to the second. Check the dates: you can change them, and each stage, later."
    )
    button = "Plan the championship"
    back = reverse_lazy("office-finals")

    def get_initial(self) -> dict[str, object]:
        planned = Final.objects.filter(month=Month.NOVEMBER).values_list("held_on", flat=True)
        year_ends = [each.replace(month=12, day=31) for each in planned]
        return asdict(next_book_plan(max([timezone.localdate(), *year_ends])))

    def save(self, form: BookForm) -> str:
        return plan_url(planning.plan_by_the_book(actor=self.actor, **form.cleaned_data).pk)


class AddNational(ChampionshipFormView):
    service = planning.plan_national
    title = "Add a national"
    button = "Add the national"
    success_message = "{result} is planned."

    def load(self) -> None:
        self.form = NationalForm(self.data, championship=self.object)
        prize = (
            f"Those left in win a trip to {self.object.trip_place}."
            if self.object.has_trip
            else "It is played to the end, and the winner is champion."
        )
        self.intro = f"Regionals lead to it. {prize}"


class EditTrip(ChampionshipFormView):
    service = planning.change_championship
    success_message = "Saved."

    def load(self) -> None:
        self.form = TripForm(self.data, championship=self.object)
        if self.object.has_trip:
            self.title = "Change the trip"
            self.intro = "Its age limit, cash and smallest chip are fixed once a seat is awarded."
        else:
            self.title, self.button = "Add a trip", "Add the trip"
            self.intro = (
                "Each national will then stop early. The players left win the trip, and meet "
                "there at one table to play for the title."
            )


class RemoveTrip(ChampionshipFormView):
    title = "Remove the trip from {object}?"
    intro = "It can be removed until a national is played."
    button = "Remove the trip"
    destructive = True
    success_message = "The trip is removed."

    def load(self) -> None:
        if not self.object.has_trip and self.request.method != "POST":
            raise Http404

    def get_effects(self) -> list[str]:
        if not self.object.has_trip:
            return []
        effects = [f"{self.object.trip_final} is deleted"]
        if nationals := list(self.object.nationals):
            names = listed([each.called for each in nationals])
            effects.append(f"Play goes on to the end at {names}, and the winner is champion")
        if held := sum(each.offers.holding().count() for each in nationals):
            effects.append(f"No mail is sent, so tell the {counted(held, 'player')} with a seat")
        return effects

    def save(self, form: Form) -> None:
        planning.change_championship(self.object, actor=self.actor, trip_starts_on=None)
