from leagues.identity.services.aliases import add_alias
from leagues.models import Player, Venue
from leagues.sheets.proposal import ReadOptions
from leagues.transfer.services.preparing import answer_names
from leagues.transfer.services.undoing import undo_import
from tests.build import TUESDAY, add_players, table
from tests.leagues.transfer.files import publish, review, rows, upload


def test_a_re_entry_under_an_alias_is_imported_once(season, league, players, office):
    add_alias(players[0].roster_entries.get(), "The Quill", actor=office)
    text = rows({TUESDAY: ["The Quill", "Ada Quill", "Bram Oakes"]})
    publish(upload(league, office, text, options=ReadOptions(re_entries=True)), office)
    assert table(season) == [(1, "Ada Quill", 1580), (2, "Bram Oakes", 1040)]


def test_an_answer_that_fits_two_players_is_not_remembered(season, league, players, office):
    add_players(league, office, ["Dave Smyth"])
    import_ = upload(league, office, rows({TUESDAY: ["Dave", "Ada"]}))
    publish(answer_names(import_, {"dave": players[3].pk, "ada": players[0].pk}), office)
    assert [alias.name for alias in league.aliases.all()] == ["Ada"]


def test_a_player_from_another_pub_in_town_joins_with_an_import_and_leaves_with_it(
    season, league, other_league, players, office
):
    Venue.objects.update(town="Rye")
    league.venue.refresh_from_db()
    [sam] = add_players(other_league, office, ["Sam Roy"])
    import_ = upload(league, office, rows({TUESDAY: ["Sam Roy", "Ada Quill"]}))
    [question] = review(import_).matching.unanswered
    done = publish(answer_names(import_, {question.key: question.suggestions[0].id}), office)
    assert season.standings.get(rank=1).player == Player.objects.get(name="Sam Roy")
    undo_import(done, actor=office)
    assert [entry.league for entry in sam.roster_entries.all()] == [other_league]
