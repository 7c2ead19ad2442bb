from datetime import date

from leagues.services import calendar, sweep, weeks
from leagues.services.organisers import add_organiser
from leagues.services.sweep import SweepCounts, sweep_weeks
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail
from tests.build import london
from tests.leagues.steps import DEADLINE, HISTORY, TICK, fresh, mail, send, week


def test_a_week_gets_each_reminder_and_its_notice_once(season, clock, mailoutbox):
    for moment, expected in [
        (london("2027-02-01") - TICK, SweepCounts(0, 0)),
        ("2027-02-01", SweepCounts(0, 1)),
        (london("2027-02-07") - TICK, SweepCounts(0, 0)),
        ("2027-02-07", SweepCounts(0, 1)),
        (DEADLINE - TICK, SweepCounts(0, 0)),
        (DEADLINE, SweepCounts(1, 1)),
    ]:
        clock(moment)
        assert (sweep_weeks(), sweep_weeks()) == (expected, SweepCounts(0, 0))
    deliver_waiting()
    assert [letter.subject for letter in mailoutbox[1:]] == [
        "Week 1 of The Crown (North) is due by Sun 7 Feb 2027",
        "Last day: week 1 of The Crown (North) is due by Sun 7 Feb 2027",
        "Week 1 of The Crown (North) is void",
        "Week 2 of The Crown (North) is due by Sun 14 Feb 2027",
    ]
    assert fresh(season).revision > season.revision


def test_a_sweep_weeks_late_dates_each_voiding_at_its_deadline(season, clock):
    clock("2027-02-28 09:00")
    assert sweep_weeks() == SweepCounts(voided=3, reminded=1)
    deadlines = [london(f"2027-02-{day}") for day in ("08", "15", "22")]
    assert [each.settled_at for each in season.weeks.filter(outcome="void")] == deadlines
    voidings = AuditEntry.objects.filter(action="week.voided").order_by("at")
    assert [(each.at, each.actor) for each in voidings] == [(at, None) for at in deadlines]
    assert mail() == ["week_voided"] * 3 + ["week_reminder"]


def test_settled_and_waiting_weeks_are_left_alone(game, season, owner, clock):
    weeks.mark_rest([week(season, 2)], actor=owner)
    weeks.ask_for_extension(week(season, 3), actor=owner, reason="Abroad")
    for moment in ("2027-02-07", "2027-02-14", "2027-02-21"):
        clock(moment)
        assert sweep_weeks() == SweepCounts(0, 0)
    clock("2027-02-22")
    assert sweep_weeks().voided == 0


def test_a_past_season_and_its_history_raise_no_mail(league, players, office):
    season = calendar.start_season(league, actor=office, starts_on=date(2026, 1, 12))
    send(season, players, office, date(2026, 1, 13), HISTORY)
    assert sweep_weeks() == SweepCounts(0, 0)
    assert [each.state for each in season.weeks.all()] == ["published"] + ["rest"] * 11
    assert mail() == []


def test_an_extension_earns_fresh_reminders(season, office, clock):
    clock("2027-02-07")
    sweep_weeks()
    weeks.extend_deadline([week(season)], actor=office, due_on=date(2027, 2, 9))
    sweep_weeks()
    assert mail() == ["week_reminder", "extension_granted", "week_reminder"]


def test_every_organiser_is_told_and_no_other(season, league, outsider, office, clock):
    add_organiser(league, "deputy@example.com", actor=office)
    clock(DEADLINE)
    sweep_weeks()
    told = Mail.objects.filter(template="week_voided").values_list("to", flat=True)
    assert sorted(told) == ["deputy@example.com", "owner@example.com"]


def test_the_notice_does_not_ask_for_a_result_that_is_already_kept(
    season, players, owner, clock, mailoutbox
):
    clock("2027-02-15")
    send(season, players, owner)
    sweep_weeks()
    deliver_waiting()
    notices = [letter.body for letter in mailoutbox if letter.subject.endswith("is void")]
    assert ["you can still send" in body for body in notices] == [False, True]


def test_a_failing_week_is_undone_and_retried_and_stops_no_other(
    season, clock, monkeypatch, caplog
):
    send = sweep.mail_organisers

    def fail_for_week_one(*args, **context):
        if context["week"] == "1":
            raise OSError("The disk is full")
        send(*args, **context)

    clock("2027-02-15")
    with monkeypatch.context() as patch:
        patch.setattr(sweep, "mail_organisers", fail_for_week_one)
        assert sweep_weeks() == SweepCounts(voided=1, reminded=1)
    assert week(season).pk in caplog.text
    assert (week(season).outcome, week(season).state) == ("pending", "void")
    assert sweep_weeks() == SweepCounts(voided=1, reminded=0)
    assert AuditEntry.objects.filter(action="week.voided").count() == 2
