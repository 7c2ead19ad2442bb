from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from finals.access import offer_link
from finals.models import Final
from finals.queries.integrity import seat_inconsistencies
from finals.queries.league_seats import qualifying_line
from finals.services import answers
from finals.services.qualifying import award_seats
from finals.services.season_finals import plan_season_final
from finals.services.sweep import sweep_offers
from leagues.conduct.services import record_sanction
from leagues.identity.services.merges import merge_players
from leagues.models import Game
from leagues.privacy.services.erasure import erase_player
from leagues.rules.games import Entry
from leagues.services import calendar, corrections, games
from scoring.results import Finish, Result
from tests.api import faults, setting_aside
from tests.build import add_players, entry, london, roster_of
from tests.finals.season_finals.club import FINAL_NIGHT, FIRST_NIGHT, Club, club_of, played_club
from tests.leagues.nights.build import play as play_night


def route(club, part=""):
    return f"seasons/{club.season.pk}/final/{part}"


def marks(club):
    club.season.refresh_from_db()
    found = qualifying_line(club.season).marks
    return [found.get(each.pk) for each in club.players]


def test_a_percentage_follows_the_standings_and_skips_those_short_of_games(club, owner):
    club.plan(qualifying={"percent": 25, "min_games": 2})
    club.play(1, 2, 3, 4, 5, 6, 7)
    assert marks(club) == ["short", *["qualifying"] * 2, *["reserve"] * 3, None, None]
    club.players += add_players(club.season.league, owner, ["New Comer"])
    club.play(1, 2, 3, 8)
    award_seats([club.final], actor=owner)
    assert club.holders() == [1, 2, 3]
    assert not list(seat_inconsistencies())


def test_a_seat_that_is_declined_or_unanswered_passes_down(club, clock):
    club.award(reply_by=london("2027-01-20 12:00"))
    answers.accept_offer(club.offer(0), actor=None)
    answers.decline_offer(club.offer(1), actor=None)
    assert marks(club)[:5] == ["seat", "passed", "seat", "seat", "reserve"]
    clock("2027-01-20 12:00")
    assert sweep_offers().expired == 2
    assert club.holders() == [0, 4, 5]


def test_a_seat_at_another_leagues_final_costs_nobody_this_one(club, owner):
    other = played_club(owner, "Garden Shed", players=club.players)
    club.award()
    other.award()
    answers.decline_offer(club.offer(0), actor=None)
    answers.decline_offer(other.offer(1), actor=None)
    assert (club.holders(), other.holders()) == ([1, 2, 3], [0, 2, 3])


def test_a_tie_at_the_cut_waits_for_the_organisers_draw(owner, as_owner, browse):
    club = club_of(owner)
    club.play(0, 1, 2, 3, 4, places=[1, 2, 3, 3, 5])
    final = club.plan()
    assert as_owner.post(route(club, "qualify/"), 200)["waiting"] == ["tie"]
    [tie] = browse(owner).get(reverse("award-season-final", args=[final.pk])).context["ties"]
    assert browse(owner).get(tie.url).status_code == 200
    as_owner.post(route(club, "draws/"), 200, season=club.season.pk, order=club.ids(3, 2))
    assert as_owner.post(route(club, "qualify/"), 200)["awarded"]
    assert club.holders() == [0, 1, 3]


def test_a_suspended_player_is_passed_over(club, owner):
    terms = {"kind": "suspension", "grounds": "Rude", "ends_on": date(2027, 2, 1)}
    record_sanction(club.season.league, club.players[0], actor=owner, **terms)
    club.award()
    assert club.holders() == [1, 2, 3]


def test_a_guest_does_not_play_for_the_title_and_uses_up_no_place(casa, owner):
    club = Club(casa, roster_of(casa), owner)
    casa.league.roster.filter(player=club.players[0]).update(guest=True)
    winner, *others = club.ids(*range(8))
    out = (Finish(each, place, knocked_out_by=winner) for place, each in enumerate(others, 2))
    games.publish_game(casa, Entry(Result(FIRST_NIGHT, (Finish(winner, 1), *out))), actor=owner)
    club.award(payouts=[])
    assert club.holders() == [1, 2, 3]
    assert marks(club) == [None, *["seat"] * 3, *["reserve"] * 3, *[None] * 4]


@pytest.mark.parametrize("change", ["corrected", "added"])
def test_the_organiser_chooses_whether_seats_follow_a_later_game(
    club, owner, as_owner, browse, change
):
    club.award()
    if change == "added":
        club.play(3, 0, 1)
    else:
        game, order = Game.objects.get(), [club.players[each] for each in (0, 1, 3, 2, 4)]
        right = entry(order, game.played_on)
        corrections.correct_game(game, right, actor=owner, version=1, reason="Swapped")
    assert club.holders() == [0, 1, 2]
    assert browse(owner).get(club.season.get_absolute_url()).context["needs_decision"]
    [waiting] = as_owner.rows(route(club, "changes/"))
    assert (waiting["gaining"], waiting["losing"]) == (club.ids(3), club.ids(2))
    as_owner.post(route(club, "changes/"), 200, season=club.season.pk, move_seats=True)
    assert club.holders() == [0, 1, 3]


def test_an_organiser_overrides_but_only_for_their_own_players(club, players, as_owner):
    club.award()
    extra = {"override": setting_aside("no_seat")}
    refused = as_owner.post(route(club, "seats/"), 400, player=players[0].pk, **extra)
    assert faults(refused) == [("not_on_roster", "player")]
    as_owner.post(route(club, "seats/"), player=club.players[7].pk, **extra)
    answers.decline_offer(declined := club.offer(0), actor=None)
    as_owner.post(f"offers/{declined.pk}/restore/", 200, override=setting_aside("offer_closed"))
    assert club.holders() == [0, 1, 2, 3, 7]


def test_an_organiser_merges_and_erases_players_who_have_seats(club, owner):
    [twin] = add_players(club.season.league, owner, ["A. Quill"])
    club.award()
    merge_players(twin, club.players[0], actor=owner)
    club = replace(club, players=[twin, *club.players[1:]])
    erase_player(club.players[1], actor=owner)
    assert 0 in club.holders()
    assert not list(seat_inconsistencies())


def test_the_award_fixes_who_qualifies(club, as_owner):
    club.plan(qualifying={"percent": 50})
    as_owner.delete(route(club))
    assert as_owner.get(f"seasons/{club.season.pk}/")["qualifying"]["percent"] is None
    club.award()
    refused = as_owner.patch(route(club), 409, qualifying={"places": 5})
    assert faults(refused) == [("seats_awarded", "qualifying")]
    assert as_owner.patch(route(club), place="The shed")["place"] == "The shed"


def test_a_final_that_nobody_qualifies_for_offers_nothing_and_goes_with_its_season(owner, as_owner):
    club = club_of(owner)
    club.plan()
    assert faults(as_owner.post(route(club, "qualify/"), 409)) == [("seats_nobody", None)]
    calendar.delete_season(club.season, actor=owner)
    assert not Final.objects.exists()


def test_a_pub_that_feeds_the_regionals_is_told_why_not(season, as_owner):
    refused = as_owner.post(f"seasons/{season.pk}/final/", 409, held_on="2027-06-01")
    assert faults(refused) == [("feeds_finals", None)]


def test_a_house_game_can_hold_one(house, owner, browse):
    players = roster_of(house)[:6]
    play_night(house, owner, players, [9000, 4000, 2000])
    final = plan_season_final(
        house, actor=owner, held_on=FINAL_NIGHT, qualifying={"places": 1}, stack_formula="rank"
    )
    award_seats([final], actor=owner)
    assert (final.payouts, final.offers.get().player) == ([], players[0])
    for name, pk in [("season", house.pk), ("season-final", house.pk), ("final", final.pk)]:
        assert browse(owner).get(reverse(name, args=[pk])).status_code == 200


def test_an_offer_promises_no_change_of_mind_once_the_final_starts(club, browse, clock):
    club.award()
    link, promise = offer_link(club.offer(0)), "change your mind"
    assert promise in browse().get(link).text
    clock(f"{FINAL_NIGHT} 23:00")
    page = browse().get(link).text
    assert 'value="accept"' in page
    assert promise not in page
