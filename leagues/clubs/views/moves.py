"""Moving a fixture, and the other questions that can be put about one."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from leagues.access import Power
from leagues.clubs.forms import fixtures as forms
from leagues.clubs.models import Fixture, Vote
from leagues.clubs.queries.fixtures import outlook, row_of
from leagues.clubs.queries.votes import Count
from leagues.clubs.services import fixtures, questions
from leagues.clubs.views.base import Outlook, ask, ask_twice, enter_fixture
from leagues.nights.queries.nights import house_parameters
from pubpoker.pages.forms import posted
from pubpoker.shared.phrases import counted, day
from scoring.results import MoveReason
from scoring.scheme import Feature


@login_not_required
def move_night(request: HttpRequest, pk: str, usual_on: str) -> HttpResponse:
    fixture, actor = enter_fixture(request, pk, usual_on, Power.TAKE_PART, Feature.NIGHTS)
    form = forms.NightMoveForm(posted(request), actor)
    notice = counted(house_parameters(fixture.season).move_notice_days, "day")

    def ask_members() -> Vote:
        to = form.cleaned_data["date"]
        return questions.ask_to_move_night(fixture, to, actor=actor, asking=form.asking)

    def what_follows(vote: Vote) -> Outlook:
        asker = vote.asked_by.player if vote.asked_by else None
        if vote.state == Vote.State.TOO_LATE:
            words = f"With under {notice} of notice there is no vote: {asker} forfeits the night."
            return Outlook(words, sound=False, button="Forfeit the night")
        forfeit = f" Otherwise {asker} forfeits the night." if asker else ""
        return Outlook(_needs(vote, "member") + forfeit, sound=True, button="Ask the members")

    return ask_twice(
        request,
        form,
        ask_members,
        what_follows,
        done="The request is recorded.",
        title=f"Ask to move {day(fixture.date, year=False)}",
        intro=f"A move needs {notice} of notice, and more than half of all the members.",
        back=fixture.get_absolute_url(),
    )


@login_not_required
def move_match(request: HttpRequest, pk: str, usual_on: str) -> HttpResponse:
    fixture, actor = enter_fixture(request, pk, usual_on, Power.LEAD, Feature.MOVES)
    form = forms.MatchMoveForm(posted(request), actor)

    def move() -> Fixture | Vote:
        to, reason, asking = form.cleaned_data["date"], form.cleaned_data["reason"], form.asking
        if reason == MoveReason.POLL:
            return questions.open_poll(fixture, to, actor=actor, asking=asking)
        announced_on = asking.announced_on
        return fixtures.move_match(fixture, to, reason, actor=actor, announced_on=announced_on)

    def what_follows(made: Fixture | Vote) -> Outlook:
        if isinstance(made, Fixture):
            return _ranking(made, made.unranked_because, "Move it")
        why = outlook(fixture, to=made.date, announced_on=made.asked_on)
        would_be = Fixture(date=made.date or fixture.date, town=fixture.town)
        return _ranking(would_be, why, "Open the poll", _needs(made, "regular"))

    return ask_twice(
        request,
        form,
        move,
        what_follows,
        done="That is recorded.",
        title=f"Move the match of {day(fixture.date, year=False)}",
        back=fixture.get_absolute_url(),
    )


def move_back(request: HttpRequest, pk: str, usual_on: str) -> HttpResponse:
    fixture, actor = enter_fixture(request, pk, usual_on, Power.GOVERN)
    return ask(
        request,
        Form(posted(request)),
        lambda: fixtures.move_back(fixture, actor=actor),
        done="It is back on its usual day.",
        title=f"Put it back on {day(fixture.usual_on, year=False)}?",
        intro="The members' answers for the other date are cleared. "
        + ("They are told by e-mail." if settings.HAS_MAIL_SERVER else "Tell them yourself."),
        button="Put it back",
        back=fixture.get_absolute_url(),
        destructive=True,
    )


@login_not_required
def go_away(request: HttpRequest, pk: str, usual_on: str) -> HttpResponse:
    fixture, actor = enter_fixture(request, pk, usual_on, Power.LEAD, Feature.MOVES)
    initial = {"town": fixture.town, "announced_on": fixture.away_announced_on}
    form = forms.AwayForm(posted(request), actor, initial=initial)
    return ask_twice(
        request,
        form,
        lambda: fixtures.set_away(fixture, actor=actor, **form.cleaned_data),
        lambda away: _ranking(away, away.unranked_because, "Announce it"),
        done="The match is out of town.",
        title=f"Play out of town on {day(fixture.date, year=False)}",
        back=fixture.get_absolute_url(),
    )


@login_not_required
@require_POST
def come_home(request: HttpRequest, pk: str, usual_on: str) -> HttpResponse:
    fixture, actor = enter_fixture(request, pk, usual_on, Power.LEAD, Feature.MOVES)
    return redirect(fixtures.set_away(fixture, "", actor=actor))


@login_not_required
def seats(request: HttpRequest, pk: str, usual_on: str) -> HttpResponse:
    fixture, actor = enter_fixture(request, pk, usual_on, Power.TAKE_PART, Feature.NIGHTS)
    turnout = row_of(fixture).turnout
    initial = {"seats": max(turnout.coming, (turnout.most or 0) + 1)}
    form = forms.SeatsForm(posted(request), actor, initial=initial)
    return ask(
        request,
        form,
        lambda: questions.ask_for_seats(
            fixture, form.cleaned_data["seats"], actor=actor, asking=form.asking
        ),
        done="The vote is open.",
        title=f"Seat more than {turnout.most} on {day(fixture.date, year=False)}",
        intro="It takes more than half of all the members, and holds for this night alone.",
        button="Open the vote",
        back=fixture.get_absolute_url(),
    )


@login_not_required
def change_match(request: HttpRequest, pk: str, usual_on: str) -> HttpResponse:
    fixture, actor = enter_fixture(request, pk, usual_on, Power.LEAD, Feature.HONOURS)
    form = forms.MatchChangeForm(posted(request), actor, fixture)

    def ask_those_present() -> Vote:
        text, present = form.cleaned_data["text"], list(form.cleaned_data["present"])
        return questions.ask_to_change_match(
            fixture, text, present, actor=actor, asking=form.asking
        )

    return ask(
        request,
        form,
        ask_those_present,
        done="The vote is open.",
        title=f"Change a rule of play for {day(fixture.date, year=False)}",
        intro="It holds for this match alone, is noted on its page, and cannot change scoring.",
        button="Ask them",
        back=fixture.get_absolute_url(),
    )


def _needs(vote: Vote, voter: str) -> str:
    tally = Count(vote).tally
    return (
        f"It moves to {day(vote.date or vote.asked_on)} if {tally.needed} of the "
        f"{counted(tally.roll, voter)} agree by the end of {day(vote.closes_on, year=False)}."
    )


def _ranking(fixture: Fixture, why_not: str, button: str, *more: str) -> Outlook:
    when = f"On {day(fixture.date)}{f' in {fixture.town}' if fixture.town else ''}"
    verdict = (
        f"{when}, the match would not count for the ranking. {why_not}"
        if why_not
        else f"{when}, the match would still count for the ranking: it keeps to its week, any "
        "move has a valid reason, and the notice is in time."
    )
    words = " ".join([verdict, *more])
    return Outlook(words, sound=not why_not, button=f"{button} anyway" if why_not else button)
