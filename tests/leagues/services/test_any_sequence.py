"""Whatever people do, and whenever, the derived figures agree with the games."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from leagues.company.services import change_company
from leagues.models import CorrectionRequest, ExtensionRequest, Placing
from leagues.office.services.rounds import open_round
from leagues.rules.games import Entry
from leagues.rules.weeks import DAY, monday_of
from leagues.services import corrections, games, weeks
from leagues.services.season_writer import with_results
from leagues.services.sweep import sweep_weeks
from pubpoker.shared.problems import NO_OVERRIDE, Refused
from tests.build import MONDAY, entry, london
from tests.leagues.steps import SET_ASIDE, tuesday

# Two weeks, starting the day before the first one's deadline, so that steps collide.
VERBS = [
    *["send", "correct", "wait"] * 3,
    *["resend", "withdraw", "reinstate", "ask", "answer"] * 2,
    *["rest", "unrest", "extend", "refuse", "sweep"],
]
STEPS = st.tuples(
    st.sampled_from(VERBS),
    st.integers(1, 2),
    st.lists(st.integers(0, 3), min_size=2, max_size=4, unique=True),
    st.booleans(),
    st.booleans(),
)


def take_step(season, verb, number, order, flag, actor, override, clock):
    target = list(season.weeks.filter(number=number))[-1 if flag else 0]
    places = [1, 1, 3, 4][: len(order)] if flag else None
    result = entry(order, tuesday(number), places)
    known = list(season.games.order_by("versions__id"))
    game = known[-1 if flag else 0] if known else None
    request = CorrectionRequest.objects.filter(state="waiting").order_by("game__played_on").first()
    match verb:
        case "send":
            games.publish_game(season, result, actor=actor, override=override)
        case "resend" if game:
            games.publish_game(season, Entry(game.result), actor=actor, override=override)
        case "correct" if game:
            corrections.correct_game(game, result, actor=actor, version=game.version, reason="Slip")
        case "withdraw" if game:
            corrections.withdraw_game(game, actor=actor, version=game.version, reason="Slip")
        case "reinstate" if game:
            corrections.reinstate_game(game, actor=actor, override=override)
        case "answer" if request:
            corrections.answer_correction(request, actor=actor, grant=flag)
        case "rest":
            weeks.mark_rest([target], actor=actor, override=override)
        case "unrest":
            weeks.cancel_rest(target, actor=actor)
        case "ask":
            weeks.ask_for_extension(target, actor=actor, reason="Ill")
        case "extend":
            due_on = max(season.today, target.due_on + DAY)
            weeks.extend_deadline([target], actor=actor, due_on=due_on, override=override)
        case "refuse":
            weeks.refuse_extension([target], actor=actor)
        case "sweep":
            sweep_weeks()
        case "wait":
            clock(timezone.now() + timedelta(days=3 * len(order) - 4))


def assert_standings_match_a_fresh_scoring(season):
    published = list(with_results(season.games.filter(status="published")))
    scored = season.book.score_season([game.result for game in published])
    assert set(season.standings.values_list("player", "rank", "points", "played", "tie_note")) == {
        (row.player, row.rank, row.points, row.played, row.tie_note) for row in scored.standings
    }
    for game, worked in zip(published, scored.games, strict=True):
        assert [row.points for row in game.placings.all()] == [row.points for row in worked.scores]
    assert not Placing.objects.exclude(game__status="published").exclude(points=None).exists()


def assert_weeks_match_their_games(season):
    waiting = set(ExtensionRequest.objects.filter(state="waiting").values_list("week", flat=True))
    for each in season.weeks.filter(number__lte=2).prefetch_related("games"):
        statuses = [game.status for game in each.games.all()]
        assert all(monday_of(game.played_on) == each.starts_on for game in each.games.all())
        assert statuses.count("published") == (each.state == "published")
        assert each.extension_waiting == (each.pk in waiting)
        if "held" in statuses:
            assert (each.extension_waiting, each.overdue) == (True, True)
        if each.outcome == "void":
            assert each.settled_at == each.deadline <= timezone.now()


@pytest.fixture(params=[1, 2])
def season(request, league, office):
    change_company(actor=office, calendar={"games_a_week": request.param})
    return open_round(actor=office, name="Spring", starts_on=MONDAY)[0].seasons.get()


@settings(
    max_examples=25,
    deadline=None,
    database=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(steps=st.lists(STEPS, min_size=10, max_size=16))
def test_standings_and_weeks_always_agree_with_the_games(
    season, players, owner, office, clock, caplog, steps
):
    clock(london("2027-02-07"))
    with transaction.atomic():
        for verb, number, picks, flag, overrides in steps:
            actor, override = (office, SET_ASIDE) if overrides else (owner, NO_OVERRIDE)
            order = [players[pick] for pick in picks]
            with suppress(Refused):
                take_step(season, verb, number, order, flag, actor, override, clock)
            assert_standings_match_a_fresh_scoring(season)
            assert_weeks_match_their_games(season)
        transaction.set_rollback(True)
    assert "could not handle" not in caplog.text
