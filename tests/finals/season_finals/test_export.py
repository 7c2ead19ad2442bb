from finals.services.results import enter_title_result
from leagues.transfer.queries.workbook import league_workbook
from leagues.transfer.services.preparing import start_import
from pubpoker.shared.exports import as_xlsx
from tests.build import table
from tests.leagues.transfer.files import own_league, publish


def test_the_workbook_gains_a_sheet_once_a_final_is_played(club, owner):
    final, league = club.award(), club.season.league
    assert "Finals" not in [each.title for each in league_workbook(league, owner)]
    enter_title_result(final, club.ids(2, 0, 1), actor=owner)
    sheet = league_workbook(league, owner)[-1]
    assert (sheet.title, next(iter(sheet.rows))[2:]) == ("Finals", [1, "Cleo Marsh", "£5.33"])

    copy, workbook = (
        own_league(owner, "custom", "The copy"),
        as_xlsx(*league_workbook(league, owner)),
    )
    publish(start_import(copy, [("league.xlsx", workbook)], actor=owner), owner)
    assert table(copy.seasons.get()) == table(club.season)
