from datetime import date

from leagues.entry.services import drafts
from leagues.queries.due import due_from
from leagues.services import calendar, reports, weeks
from leagues.services.organisers import add_organiser
from tests.build import MONDAY
from tests.leagues.steps import DEADLINE, draft_of, send, typed, week


def test_one_list_spans_leagues_and_overlapping_seasons(season, owner, other_league, office, clock):
    add_organiser(other_league, owner.email, actor=office)
    calendar.start_season(season.league, actor=office, starts_on=date(2027, 3, 29))
    calendar.start_season(other_league, actor=office, starts_on=date(2027, 3, 22))
    clock("2027-04-12")
    assert [
        (due.week.league.name, due.week.number, due.urgent) for due in due_from(owner).weeks
    ] == [
        ("The Crown", 11, True),
        ("The Crown", 12, False),
        ("The Swan", 12, False),
        ("The Crown", 1, False),
        ("The Crown", 2, False),
        ("The Crown", 3, False),
    ]


def test_nothing_is_due_for_a_settled_week_or_another_league(
    season, players, owner, outsider, clock
):
    clock("2027-01-18")
    send(season, players, owner)
    weeks.mark_rest([week(season, 2)], actor=owner)
    report = reports.report_mistake(season, address="192.0.2.1", message="I came third")
    assert [due.week.number for due in due_from(owner).weeks] == [3]
    assert due_from(owner).reports == [report]
    assert not any(vars(due_from(outsider)).values())


def test_a_draft_sits_with_its_week_while_that_is_open(season, owner, clock):
    draft = draft_of(season, owner, typed("Noor", "Otto", played_on=MONDAY))
    assert (due_from(owner).weeks[0].draft, due_from(owner).other_drafts) == (draft, [])
    clock(DEADLINE)
    assert due_from(owner).other_drafts == [draft]
    drafts.publish_draft(draft, actor=owner, adult=True)
    assert due_from(owner).other_drafts == []


def test_a_week_held_open_is_due_until_its_result_is_sent(season, players, owner, clock):
    weeks.ask_for_extension(week(season), actor=owner, reason="Ill")
    clock(DEADLINE)
    assert due_from(owner).weeks[0].week.number == 1
    send(season, players, owner)
    assert (due_from(owner).weeks[0].week.number, due_from(owner).held) == (2, [week(season)])
