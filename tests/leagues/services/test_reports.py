import pytest

from leagues.models import Report
from leagues.services import calendar
from leagues.services.reports import report_mistake, resolve_reports
from pubpoker.outbox.models import Mail
from tests.build import MONDAY
from tests.leagues.steps import mail, refused

ADDRESS = "192.0.2.1"


@pytest.fixture
def other_season(other_league, office):
    return calendar.start_season(other_league, actor=office, starts_on=MONDAY)


def test_a_report_is_mailed_without_the_strangers_words(season):
    report_mistake(season, address=ADDRESS, message="Buy gold")
    assert mail() == ["report"]
    assert "Buy gold" not in str(list(Mail.objects.values()))
    assert ADDRESS not in str(Report.objects.values().get())


def test_one_address_has_ten_reports_an_hour_across_the_site(season, other_season, clock):
    for number in range(10):
        report_mistake(season, address=ADDRESS, message=f"Mistake {number}")
    with refused("too_many_reports"):
        report_mistake(other_season, address=ADDRESS, message="Another")
    report_mistake(season, address="192.0.2.2", message="Another")
    clock("2027-01-06 00:00")
    report_mistake(season, address=ADDRESS, message="Another")
    assert Report.objects.count() == 12


def test_one_season_has_thirty_reports_a_day(season, other_season, clock):
    for number in range(30):
        report_mistake(season, address=f"198.51.100.{number}", message="Wrong")
    with refused("too_many_reports"):
        report_mistake(season, address=ADDRESS, message="Wrong")
    report_mistake(other_season, address=ADDRESS, message="Wrong")
    clock("2027-01-06 23:00")
    report_mistake(season, address=ADDRESS, message="Wrong")
    assert Report.objects.count() == 32


def test_a_report_says_something_about_its_own_season(game, season, other_season):
    for details in ({"message": " "}, {"message": "Wrong", "contact": "x" * 101}):
        with refused("invalid"):
            report_mistake(season, address=ADDRESS, **details)
    with refused("invalid"):
        report_mistake(other_season, address=ADDRESS, message="Wrong", game=game)


def test_a_report_is_resolved_once(season, owner):
    report = report_mistake(season, address=ADDRESS, message="Wrong")
    assert [resolve_reports([report], actor=owner) for _ in range(2)] == [1, 0]
