"""What a league's final says follows its roster, its clock and the site's mail."""

from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from finals.queries.league_seats import qualifying_line
from finals.queries.seats import seat_rows, seats_of
from finals.services import answers
from finals.services.overrides import add_seat
from finals.services.qualifying import award_seats
from leagues.models import Player
from leagues.queries.names import labels_across
from leagues.services.league_admin import change_league
from tests.build import override


def call_alike(*players):
    Player.objects.filter(pk__in=[each.pk for each in players]).update(name="Tom B")


def test_namesakes_are_called_what_the_standings_call_them(club, owner, browse):
    seated, reserve = club.players[0], club.players[3]
    call_alike(seated, reserve)
    seated.roster_entries.update(note="tall")
    reserve.roster_entries.update(note="short")
    final, client = club.plan(), browse(owner)
    offering = reverse("award-season-final", args=[final.pk])
    preview = client.get(offering)
    assert "Tom B (tall) (1st)" in preview.context["outcome"]
    client.post(offering, {"seen": preview.context["seen"]})

    declining = reverse("answer-for-player", args=[club.offer(0).pk, "decline"])
    pages = [reverse(name, args=[final.pk]) for name in ("final", "manage-final")]
    for address in (*pages, declining, reverse("export-final", args=[final.pk, "field", "csv"])):
        assert "Tom B (tall)" in client.get(address).text
    links = reverse("qualifiers", args=[club.season.league_id])
    for address in (links, declining, reverse("add-seat", args=[final.pk])):
        assert "Tom B (short)" in client.get(address).text


def test_one_leagues_namesakes_are_numbered_elsewhere_as_they_are_at_home(club, owner):
    call_alike(*club.players)
    labels = labels_across([each.pk for each in club.players], owner)
    numbers = [labels[each.pk].removesuffix(")")[-1] for each in club.players]
    assert numbers == list("12345678")


def test_it_follows_a_time_zone_that_is_put_right_later(club, owner, clock):
    clock("2026-12-01 12:00")
    club.award()
    change_league(club.season.league, actor=owner, time_zone="America/Los_Angeles")
    assert club.final.starts_at.tzinfo == ZoneInfo("America/Los_Angeles")
    clock("2026-12-03 03:00")
    answers.decline_offer(club.offer(0), actor=None)
    stories = [row.story for row in seat_rows(seats_of(club.final, owner), owner)]
    assert any("declined on 2 Dec" in each for each in stories)


@pytest.mark.parametrize("has_server", [True, False])
def test_mail_is_promised_only_where_it_can_go(club, owner, browse, settings, has_server):
    settings.HAS_MAIL_SERVER = has_server
    final = club.plan()
    pages = [browse(owner).get(reverse("award-season-final", args=[final.pk]))]
    award_seats([final], actor=owner)
    pages.append(browse(owner).get(reverse("delete-final", args=[final.pk])))
    assert ["are told" in page.text for page in pages] == [has_server] * 2


def test_an_extra_seat_is_marked_before_the_rest_are_offered(club, owner):
    last = club.players[-1]
    add_seat(club.plan(), last, actor=owner, override=override("no_seat"))
    assert qualifying_line(club.final.season).marks[last.pk] == "seat"
