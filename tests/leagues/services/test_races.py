"""Rivals on real threads, each with its own connection."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from functools import partial

import pytest
from django.db import connection

from leagues.entry.services import drafts
from leagues.models import Game, Player, Round
from leagues.office.services.rounds import open_round
from leagues.services import corrections, games, weeks
from leagues.services.sweep import sweep_weeks
from pubpoker.accounts import services as accounts
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail
from pubpoker.shared.problems import Refused
from tests.build import MONDAY, entry, table
from tests.leagues.steps import DEADLINE, TICK, draft_of, fresh, mail, send, typed, week

pytestmark = pytest.mark.django_db(transaction=True)


def race(*rivals):
    """Each rival's return value, or the codes with which it was refused.

    Each waits a moment before its first write for the others to reach theirs. Without a lock
    they all would, having read the same rows; with one they cannot, and the wait runs out.
    """
    about_to_write = threading.Barrier(len(rivals))

    def run(rival):
        waited = False

        def wait_for_the_others(execute, sql, *args):
            nonlocal waited
            if not waited and sql.startswith(("INSERT", "UPDATE", "DELETE")):
                waited = True
                with suppress(threading.BrokenBarrierError):
                    about_to_write.wait(0.2)
            return execute(sql, *args)

        try:
            with connection.execute_wrapper(wait_for_the_others):
                return rival()
        except Refused as refusal:
            return refusal.codes
        finally:
            connection.close()

    with ThreadPoolExecutor(len(rivals)) as threads:
        return list(threads.map(run, rivals))


def test_a_double_tap_makes_one_game(season, players, owner):
    tap = partial(games.publish_game, season, entry(players), actor=owner)
    receipts = race(tap, tap)
    assert {receipt.game for receipt in receipts} == {Game.objects.get()}
    assert sorted(receipt.is_news for receipt in receipts) == [False, True]


def test_a_double_tap_on_a_draft_adds_each_new_player_once(season, owner):
    save = partial(draft_of, season, owner, typed("Noor Haddad", "Otto Lind"))
    [draft] = set(race(save, save))
    tap = partial(drafts.publish_draft, draft, actor=owner, adult=True)
    assert {each.path for each in race(tap, tap)} == {Game.objects.get().get_absolute_url()}
    assert Player.objects.count() == 2


def test_of_two_results_for_one_week_the_second_is_told(season, players, owner):
    outcomes = race(*(partial(send, season, order, owner) for order in (players, players[:2])))
    assert ["week_taken"] in outcomes
    assert Game.objects.get() in outcomes


def test_of_two_rival_edits_the_second_is_told(game, season, players, owner):
    edit = partial(corrections.correct_game, game, actor=owner, version=1, reason="Misread")
    outcomes = race(partial(edit, entry(players[:4])), partial(edit, entry(players[:5])))
    assert ["stale_version"] in outcomes
    assert (fresh(game).version, len(table(season))) == (2, 4 + outcomes.index(game))


def test_of_two_overlapping_rounds_one_opens(league, other_league, office):
    open_on = partial(open_round, actor=office, name="Winter")
    outcomes = race(*(partial(open_on, starts_on=day) for day in (MONDAY, date(2027, 1, 11))))
    assert ["rounds_overlap"] in outcomes
    assert Round.objects.get().seasons.count() == 2


def test_the_sweep_spares_an_upload_that_began_in_time(season, players, owner, clock, monkeypatch):
    accepted = threading.Event()
    plan_games = games.plan_games

    def plan_as_midnight_strikes(*args):
        plans = plan_games(*args)
        clock(DEADLINE)
        accepted.set()
        return plans

    monkeypatch.setattr(games, "plan_games", plan_as_midnight_strikes)
    clock(DEADLINE - TICK)
    game, swept = race(
        partial(send, season, players, owner), lambda: accepted.wait(20) and sweep_weeks()
    )
    assert (game.status, week(season).state, swept.voided) == ("published", "published", 0)
    assert "week_voided" not in mail()


def test_two_sweeps_at_once_void_a_week_once(season, clock):
    clock(DEADLINE)
    assert sum(swept.voided for swept in race(sweep_weeks, sweep_weeks)) == 1
    assert AuditEntry.objects.filter(action="week.voided").count() == 1


def test_a_request_is_granted_or_refused_but_not_both(season, players, owner, office, clock):
    weeks.ask_for_extension(week(season), actor=owner, reason="Ill")
    clock(DEADLINE)
    held = send(season, players, owner)
    outcomes = race(
        partial(weeks.extend_deadline, [week(season)], actor=office, due_on=date(2027, 2, 21)),
        partial(weeks.refuse_extension, [week(season)], actor=office),
    )
    assert (outcomes, fresh(held).status) in [
        ([1, ["already_answered"]], "published"),
        ([["deadline_passed"], 1], "late"),
    ]


def test_the_last_two_of_head_office_cannot_remove_each_other(office):
    second = accounts.add_staff("second@example.com", actor=office)
    race(*(partial(accounts.remove_staff, each, actor=office) for each in (office, second)))
    assert User.objects.filter(is_head_office=True).count() == 1


def test_two_senders_at_once_send_a_message_once(clock, mailoutbox):
    Mail.objects.create(key="once", to="owner@example.com", template="report")
    assert sum(race(deliver_waiting, deliver_waiting)) == len(mailoutbox) == 1
