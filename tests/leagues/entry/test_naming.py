"""What a league remembers of its answers, and who joins and leaves the roster with a result."""

from datetime import date

import pytest

from leagues.entry.services.base import answer_questions
from leagues.entry.services.drafts import (
    discard_draft,
    publish_draft,
    review_draft,
)
from leagues.identity.services.aliases import add_alias
from leagues.models import League, Player, Venue
from leagues.privacy.services.erasure import erase_player
from leagues.queries.games import history
from leagues.services import calendar, corrections, games, league_admin, roster
from leagues.sheets.proposal import Line, ProposedGame
from tests.build import MONDAY, TUESDAY, add_players, entry, table
from tests.leagues.steps import DEADLINE, draft_of, fresh, refused, send, tuesday, typed

pytestmark = pytest.mark.usefixtures("players")


@pytest.fixture
def enter(season, owner):
    def publish(*names, answers=None, **options):
        draft = draft_of(season, owner, typed(*names), **options)
        answer_questions(draft, answers or {})
        done = publish_draft(draft, actor=owner, adult=True, reason="Misread")
        return done.corrected or done.receipts[0].game

    return publish


@pytest.fixture
def asked(season, owner):
    """Whom next week's preview would suggest for a name. Nobody, if it asks nothing."""

    def suggestions(name):
        draft = draft_of(season, owner, typed(name, "Kasia Lis", played_on=tuesday(2)))
        questions = review_draft(draft).matching.unanswered
        return sorted(person.label for each in questions for person in each.suggestions)

    return suggestions


def correct(game, order, actor):
    game = fresh(game)
    return corrections.correct_game(
        game, entry(order), actor=actor, version=game.version, reason="Misread"
    )


def on_roster(league, name):
    return league.roster.filter(player__name=name).exists()


def test_an_answer_that_fits_one_player_is_remembered(enter, asked, players):
    enter("Dave", "Ada Quill", answers={"dave": players[3].pk})
    assert asked("Dave") == []


def test_an_answer_that_fits_two_players_is_asked_for_again(enter, asked, league, owner, players):
    add_players(league, owner, ["Dave Smyth"])
    enter("Dave", "Ada Quill", answers={"dave": players[3].pk})
    assert (asked("Dave"), league.aliases.count()) == (["Dave Smith", "Dave Smyth"], 0)


def test_a_stored_alias_stops_counting_once_it_fits_another_player(asked, league, owner, players):
    add_alias(players[3].roster_entries.get(), "Dave", actor=owner)
    assert asked("Dave") == []
    add_players(league, owner, ["Dave Jones"])
    assert asked("Dave") == ["Dave Jones", "Dave Smith"]


def test_correcting_a_game_forgets_its_answers_and_no_other_alias(enter, league, owner, players):
    ada, bram = players[:2]
    add_alias(ada.roster_entries.get(), "The Quill", actor=owner)
    game = enter("Fox", "Wolf", answers={"fox": ada.pk, "wolf": bram.pk})
    assert league.aliases.count() == 3
    correct(game, [bram, ada], owner)
    assert [alias.name for alias in league.aliases.all()] == ["The Quill"]


def test_an_answer_is_forgotten_when_its_player_is_corrected_out_of_a_later_game(
    enter, season, owner, players, clock
):
    ada, bram, cleo = players[:3]
    enter("Fox", "Bram Oakes", answers={"fox": ada.pk})
    clock("2027-01-13")
    later = send(season, [ada, bram], owner, tuesday(2))
    for version, order, left in ((1, [bram, ada], 1), (2, [bram, cleo], 0)):
        again = entry(order, tuesday(2))
        corrections.correct_game(later, again, actor=owner, version=version, reason="Misread")
        assert season.league.aliases.count() == left


def test_withdrawing_a_game_forgets_its_answers(enter, asked, owner, players):
    game = enter("Dave", "Ada Quill", answers={"dave": players[3].pk})
    corrections.withdraw_game(game, actor=owner, version=1, reason="Wrong Dave")
    assert asked("Dave") == ["Dave Smith"]


def test_a_newcomer_goes_with_their_only_game(enter, league, owner, players):
    game = enter("Ian Woo", "Ada Quill")
    correct(game, [players[1], players[0]], owner)
    assert not Player.objects.filter(name="Ian Woo").exists()
    assert history(game)[1].changes[-1] == "A name entered by mistake removed: was 1st"


@pytest.mark.parametrize("tie", ["another game", "details", "another roster"])
def test_a_newcomer_with_more_on_record_stays(
    enter, season, other_league, owner, players, clock, tie
):
    game = enter("Ian Woo", "Ada Quill")
    ian = Player.objects.get(name="Ian Woo")
    clock("2027-01-13")
    if tie == "another game":
        send(season, [ian, players[0]], owner, tuesday(2))
    elif tie == "details":
        roster.change_player(ian, actor=owner, phone="07700 900123")
    else:
        roster.put_on_roster(other_league, ian, actor=owner)
    correct(game, players[:2], owner)
    assert on_roster(season.league, "Ian Woo")


def test_someone_added_by_hand_stays_with_no_games(game, league, owner, players):
    correct(game, players[:2], owner)
    assert on_roster(league, "Cleo Marsh")


@pytest.mark.parametrize("grant", [False, True])
def test_a_newcomer_shares_the_fate_of_their_correction(enter, game, league, office, clock, grant):
    clock(DEADLINE)
    request = enter("Ian Woo", "Ada Quill", corrects=game, version=1)
    assert on_roster(league, "Ian Woo")
    corrections.answer_correction(request, actor=office, grant=grant)
    assert on_roster(league, "Ian Woo") == grant


def test_a_newcomer_goes_with_a_request_that_is_replaced(enter, game, league, clock):
    clock(DEADLINE)
    enter("Ian Woo", "Ada Quill", corrects=game, version=1)
    enter("Bram Oakes", "Ada Quill", corrects=game, version=1)
    assert not on_roster(league, "Ian Woo")


def test_a_newcomer_of_a_withdrawn_game_takes_no_points_unasked(enter, asked, league, owner):
    add_players(league, owner, ["Ian Wu"])
    game = enter("Ian Woo", "Ada Quill", answers={"ian woo": "new"})
    assert asked("Ian Woo") == []
    corrections.withdraw_game(game, actor=owner, version=1, reason="Wrong Ian")
    assert asked("Ian Woo") == ["Ian Woo", "Ian Wu"]


@pytest.mark.parametrize("how", ["thrown away", "changed"])
def test_a_newcomer_added_for_a_draft_goes_with_it(season, league, owner, how):
    ian = roster.find_or_add_player(league, "Ian Woo", actor=owner, guest=True)
    draft = draft_of(season, owner, ProposedGame(TUESDAY, (Line(ian.name, 1, player=ian.pk),)))
    if how == "changed":
        draft_of(season, owner, typed("Ada Quill", "Bram Oakes"), replaces=draft)
    else:
        discard_draft(draft)
    assert not Player.objects.filter(pk=ian.pk).exists()


@pytest.fixture
def sam(league, other_league, outsider, office):
    """He has won at The Swan, in the same town."""
    Venue.objects.filter(pk=league.venue_id).update(town="St Albans")
    Venue.objects.filter(pk=other_league.venue_id).update(town="St. Albans")
    league.venue.refresh_from_db()
    pair = add_players(other_league, outsider, ["Sam Roy", "Tess"])
    theirs = calendar.start_season(other_league, actor=office, starts_on=MONDAY)
    games.publish_game(theirs, entry(pair), actor=outsider)
    return pair[0]


def test_a_player_from_another_pub_in_town_is_asked_about_and_stays_one_person(
    sam, enter, asked, season, owner, players
):
    assert asked("sam roy") == ["Sam Roy (plays at The Swan)"]
    game = enter("Sam Roy", "Ada Quill", answers={"sam roy": sam.pk})
    assert table(season)[0][1] == "Sam Roy"
    assert season.round.totals.filter(player__name="Sam Roy").count() == 1

    correct(game, players[:2], owner)
    assert [each.league.name for each in sam.roster_entries.all()] == ["The Swan"]


def test_a_first_name_alone_says_nothing_about_another_pubs_player(sam, asked):
    assert asked("Tess") == asked("Sam") == []


@pytest.mark.parametrize("why", ["unlisted", "members", "hidden", "another town"])
def test_a_player_whom_a_visitor_could_not_find_in_town_is_never_offered(
    sam, enter, asked, other_league, why
):
    if why == "hidden":
        Player.objects.filter(pk=sam.pk).update(searchable=False)
    elif why == "another town":
        Venue.objects.filter(pk=other_league.venue_id).update(town="St Albans Head")
    else:
        League.objects.filter(pk=other_league.pk).update(visibility=why)
    assert asked("Sam Roy") == []
    enter("Sam Roy", "Ada Quill", answers={"sam roy": sam.pk})
    assert sam.roster_entries.count() == 1


def test_a_league_that_feeds_no_finals_is_offered_nobody(sam, league, office):
    club = league_admin.add_league(actor=office, name="Back Room", rules="casa", venue=league.venue)
    season = calendar.start_season(club, actor=office, starts_on=date(2027, 1, 1))
    draft = draft_of(season, office, typed("Sam Roy", "Ada Quill"))
    assert review_draft(draft).matching.questions == ()


@pytest.mark.parametrize("name", ["?", "Unknown", "former player", "Ada Finch (rebuy)"])
def test_nobody_can_take_a_name_that_results_read_as_something_else(league, owner, players, name):
    with refused("reserved_name"):
        roster.change_player(players[0], actor=owner, name=name)
    with refused("reserved_name"):
        roster.add_player(league, actor=owner, name=name, adult=True)
    with refused("reserved_name"):
        add_alias(players[0].roster_entries.get(), name, actor=owner)


@pytest.mark.parametrize("name", ["Former player", "former player (2)"])
def test_a_result_cannot_make_a_player_out_of_an_erased_name(season, owner, name):
    draft = draft_of(season, owner, typed(name, "Ada Quill"))
    assert [each.code for each in review_draft(draft).errors] == ["reserved_name"]
    with refused("reserved_name"):
        publish_draft(draft, actor=owner, adult=True)


def test_a_game_with_an_erased_player_can_still_be_corrected(enter, season, owner, players):
    game = enter("Ada Quill", "Bram Oakes")
    erase_player(players[0], actor=owner)
    enter("Bram Oakes", "Former player", corrects=game, version=fresh(game).version)
    assert [name for _, name, _ in table(season)] == ["Bram Oakes", "Former player"]


def test_a_rename_to_a_teammates_name_must_be_meant(owner, players):
    with refused("name_taken"):
        roster.change_player(players[0], actor=owner, name="bram oakes")
    renamed = roster.change_player(players[0], actor=owner, name="Bram Oakes", someone_else=True)
    assert renamed.name == "Bram Oakes"


def test_a_rename_tells_nothing_of_a_private_roster(other_league, outsider, owner, players):
    League.objects.filter(pk=other_league.pk).update(visibility="members")
    add_players(other_league, outsider, ["Sam Roy"])
    roster.put_on_roster(other_league, players[0], actor=outsider)
    assert roster.change_player(players[0], actor=owner, name="Sam Roy").name == "Sam Roy"
