"""CASA's organisation, its elections and proposals, and the history of a club's rules."""

from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.clubs.forms.base import AskingForm
from leagues.clubs.forms.people import AppointmentForm, VolunteerForm
from leagues.clubs.forms.votes import ProposalForm
from leagues.clubs.models import Club, Vote
from leagues.clubs.queries import organisation as queries
from leagues.clubs.queries.clubs import casa_parameters, present_book
from leagues.clubs.rules.organisation import deciders
from leagues.clubs.services import organisation as services
from leagues.clubs.views.base import ask, club_page, enter, enter_league
from leagues.setup.forms.schemes import ParametersForm, as_typed, label_of
from pubpoker.pages.forms import posted
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature


@login_not_required
@require_safe
def organisation(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.READ, Feature.HONOURS)
    terms = list(queries.terms(actor.league))
    sitting = [each for each in terms if each.sitting]
    return club_page(
        request,
        actor,
        "organisation",
        "organisation",
        limits=casa_parameters(present_book(actor.league)),
        sitting=sitting,
        deciders=deciders(sitting),
        volunteers=[each for each in terms if not (each.began_on or each.ended_on)],
        former=[each for each in terms if each.began_on and each.ended_on],
        may_appoint=actor.governs and services.may_appoint(actor.league),
    )


@login_not_required
@require_safe
def rule_history(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.READ)
    periods = [
        (
            each,
            [(label_of(s), as_typed(s, each.before), as_typed(s, each.book)) for s in each.changed],
        )
        for each in queries.rule_history(actor.league)
    ]
    club = Club.of(actor.league)
    return club_page(request, actor, "rule_history", "rules", periods=periods, club=club)


def appoint(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.GOVERN, Feature.HONOURS)
    form = AppointmentForm(posted(request), actor)
    return ask(
        request,
        form,
        lambda: services.appoint(actor=actor, **form.cleaned_data),
        done="They are in the organisation.",
        title="Record a member of the organisation",
        intro="For someone who was chosen outside this site. Once the club has an organisation, "
        "its rules change only by a proposal.",
        button="Record them",
        back=reverse("organisation", args=[pk]),
    )


@login_not_required
def volunteer(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.TAKE_PART, Feature.HONOURS)
    form = VolunteerForm(posted(request), actor)
    return ask(
        request,
        form,
        lambda: services.volunteer(actor=actor, **form.cleaned_data),
        done="That is noted.",
        title="Volunteer for the organisation",
        intro="Volunteers stand in the next election to open.",
        button="Volunteer",
        back=reverse("organisation", args=[pk]),
    )


@login_not_required
def stand_down(request: HttpRequest, pk: str) -> HttpResponse:
    term, actor = enter(request, queries.TERMS, pk, Power.TAKE_PART)
    actor.require_is(term.entry_id)
    staying = [each for each in queries.sitting(actor.league) if each != term]
    freezes = term.sitting and not deciders(staying)
    return ask(
        request,
        Form(posted(request)),
        lambda: services.stand_down(term, actor=actor),
        done="That is noted.",
        title=f"Is {term.entry.player} standing down?",
        intro="With no member of CASA left, the rules cannot change." if freezes else "",
        button="Stand down",
        back=reverse("organisation", args=[actor.league.pk]),
        destructive=True,
    )


@login_not_required
def election(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.LEAD, Feature.HONOURS)
    form = AskingForm(posted(request), actor)
    return ask(
        request,
        form,
        lambda: services.open_election(actor=actor, asking=form.asking),
        done="The election is open.",
        title="Elect a member",
        intro="Every volunteer who could take the seat stands. Its members and the fellows vote.",
        button="Open the election",
        back=reverse("organisation", args=[pk]),
    )


@login_not_required
def propose(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.LEAD, Feature.HONOURS)
    form = ProposalForm(posted(request), actor)
    numbers = ParametersForm(posted(request), league=actor.league)

    def put_to_vote() -> Vote:
        if not numbers.is_valid():
            raise Refused(Problem("invalid", "One of the numbers needs mending."))
        text, scope = form.cleaned_data["text"], form.cleaned_data["scope"]
        parameters = numbers.book.stored_parameters()
        return services.propose(text, scope, parameters, actor=actor, asking=form.asking)

    return ask(
        request,
        form,
        put_to_vote,
        done="The proposal is open.",
        title="Propose a change to the rules",
        intro="It needs the whole organisation's agreement.",
        button="Put it to the vote",
        back=reverse("organisation", args=[pk]),
        numbers=numbers,
    )
