from datetime import date

from leagues.company.services import change_company
from leagues.models import League
from leagues.office.services.rounds import open_round
from leagues.setup.services import start_league
from tests.api import placings
from tests.build import MONDAY, TUESDAY, pub_league, table
from tests.leagues.company.example import EXAMPLE
from tests.leagues.transfer.files import publish
from tests.leagues.transfer.test_whole_league import bring


def test_a_pub_that_has_played_two_schemes_exports_and_imports_whole(
    league, players, region, office, as_owner, clock
):
    for name, starts_on in (("Winter", MONDAY), ("Spring", date(2027, 4, 5))):
        open_round(actor=office, name=name, starts_on=starts_on)
        played_on = starts_on + (TUESDAY - MONDAY)
        clock(f"{played_on} 23:00")
        path = f"seasons/{league.seasons.first().pk}/games/"
        as_owner.post(path, played_on=played_on, placings=placings(players[:9]))
        change_company(actor=office, **EXAMPLE)
    league = League.objects.get(pk=league.pk)
    pub = pub_league("The Copy", region, office)
    club = start_league(actor=office, name="The Club", rules="custom")
    for copy in (pub, club):
        publish(bring(league, copy, office), office)
        assert [table(each) for each in copy.seasons.all()] == [
            table(each) for each in league.seasons.all()
        ]
    assert [each.qualifying_rule.percent for each in pub.seasons.all()] == [25, None]
