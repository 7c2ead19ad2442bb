"""Votes: reading one, casting a ballot, and bringing it to an end."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from leagues.access import Power
from leagues.clubs.forms.votes import HandsForm
from leagues.clubs.models import Vote
from leagues.clubs.queries.fixtures import fixture_at, outlook
from leagues.clubs.queries.votes import VOTES, Count, open_votes
from leagues.clubs.services import voting
from leagues.clubs.views.base import ask, club_page, enter, enter_league
from leagues.queries.parameters import settings_of
from leagues.setup.forms.schemes import label_of, typed_as
from pubpoker.pages.forms import posted
from pubpoker.pages.views import page_of


@login_not_required
@require_safe
def votes(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.READ)
    page = page_of(request, VOTES.filter(league=actor.league).exclude(state=Vote.State.OPEN))
    return club_page(
        request,
        actor,
        "votes",
        "votes",
        counts=[Count(each) for each in open_votes(actor.league)],
        closed=[Count(each) for each in page],
        page=page,
    )


@login_not_required
@require_safe
def vote(request: HttpRequest, pk: str) -> HttpResponse:
    vote, actor = enter(request, VOTES, pk, Power.READ)
    count = Count(vote)
    fixture = fixture_at(actor.league, vote.fixture.usual_on) if vote.fixture else None
    moving = fixture and vote.date and vote.takes_ballots
    return club_page(
        request,
        actor,
        "vote",
        "votes",
        vote=vote,
        count=count,
        ballot=count.ballot_of(actor.entry),
        runs=actor.runs(vote),
        fixture=fixture,
        unranked_because=fixture
        and moving
        and outlook(fixture, to=vote.date, announced_on=vote.asked_on),
        numbers=[
            (label_of(each), typed_as(each, vote.numbers[each.key]))
            for each in settings_of(actor.league.rules)
            if each.key in vote.numbers
        ],
    )


@login_not_required
@require_POST
def cast(request: HttpRequest, pk: str) -> HttpResponse:
    vote, actor = enter(request, VOTES, pk, Power.TAKE_PART)
    voting.cast(vote, request.POST.get("choice", ""), actor=actor)
    messages.success(request, "Your vote is in.")
    return redirect(vote)


def hands(request: HttpRequest, pk: str) -> HttpResponse:
    vote, actor = enter(request, VOTES, pk, Power.GOVERN)
    form = HandsForm(posted(request), actor, Count(vote))
    return ask(
        request,
        form,
        lambda: voting.record_hands(vote, form.hands, actor=actor),
        done="The show of hands is recorded.",
        title="Record a show of hands",
        intro=f"{vote}. Recording it closes the vote, and its outcome takes effect. Anyone who "
        "has already voted keeps that vote.",
        button="Record it and close the vote",
        back=vote.get_absolute_url(),
        layout="hands",
    )


@login_not_required
@require_POST
def close(request: HttpRequest, pk: str) -> HttpResponse:
    vote, actor = enter(request, VOTES, pk, Power.TAKE_PART)
    return redirect(voting.close_early(vote, actor=actor))


@login_not_required
def withdraw(request: HttpRequest, pk: str) -> HttpResponse:
    vote, actor = enter(request, VOTES, pk, Power.TAKE_PART)
    actor.require_runs(vote)
    follows = "The vote ends with no effect, and nobody forfeits anything."
    if asker := Count(vote).withdrawal_forfeits:
        follows = f"Others have voted, so {asker.player} forfeits the night, which does not move."
    return ask(
        request,
        Form(posted(request)),
        lambda: voting.withdraw(vote, actor=actor),
        done="The question is withdrawn.",
        title="Withdraw this question?",
        intro=f"{vote}. {follows}",
        button="Withdraw it",
        back=vote.get_absolute_url(),
        destructive=True,
    )
