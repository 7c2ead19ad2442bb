from django.template import Context, Template
from django.urls import reverse

from finals.access import offer_link
from finals.services.answers import accept_offer
from leagues.models import Player
from tests.finals.build import holders, offer_to
from tests.finals.stages import award, offered, play, queries_of, words
from tests.pages import notices_of


def test_an_organiser_sees_their_own_players_and_only_home_players_details(
    client, regional, november, pubs, league, other_league, owner, office
):
    crown, address = pubs[0].players, reverse("qualifiers", args=[league.pk])
    client.force_login(owner)
    assert "Nobody has a seat yet" in words(client.get(address))
    Player.objects.filter(pk=crown[0].pk).update(phone="07700 900001")
    Player.objects.filter(pk=crown[1].pk).update(phone="07700 900002", home_league=other_league)
    award(regional, office)
    accept_offer(offer_to(crown[0], regional), actor=None)

    page = client.get(address)
    [group] = page.context["by_final"]
    assert [each.player for each in group.candidates] == crown[:6]
    statuses = ["Accepted", *["Yet to answer"] * 2, *["Reserve"] * 3]
    assert [each.status for each in group.candidates] == statuses
    assert "07700 900001" in page.text
    assert "900002" not in page.text
    assert offer_link(offer_to(crown[1], regional)) in page.text
    assert "no-store" in page["Cache-Control"]

    before = queries_of(lambda: client.get(address))
    play(regional, pubs, office)
    page = client.get(address)
    assert [each.final for each in page.context["by_final"]] == [november, regional]
    assert page.text.count("/seat/") == 1
    assert "Carry over" in page.text
    assert queries_of(lambda: client.get(address)) == before


def test_only_its_own_organiser_answers_for_a_player_and_sees_first_what_follows(
    client, regional, pubs, league, owner, outsider, office
):
    award(regional, office)
    offer = offer_to(pubs[0].players[0], regional)
    decline, accept, unknown = (
        reverse("answer-for-player", args=[offer.pk, name]) for name in ("decline", "accept", "x")
    )
    replace = reverse("replace-offer-link", args=[offer.pk])
    client.force_login(outsider)
    assert client.get(reverse("qualifiers", args=[league.pk])).status_code == 403
    assert {client.post(each).status_code for each in (decline, replace)} == {403}

    client.force_login(owner)
    assert client.get(unknown).status_code == 404
    assert client.get(offer_link(offer)).status_code == 200
    client.post(replace)
    assert client.get(offer_link(offer)).status_code == 404

    assert offered("The Crown 4", "4th") in words(client.get(decline))
    assert "The Crown 1" in holders(regional)
    client.post(decline)
    offer.refresh_from_db()
    assert (offer.state, offer.answered_by) == ("declined", owner)
    assert "already recorded" in words(client.post(decline, follow=True))
    assert notices_of(client.get(accept, follow=True)) == ["error"]
    assert "The Crown 1" not in holders(regional)


def test_the_due_list_counts_only_the_organisers_unanswered_seats(
    regional, pubs, owner, outsider, office
):
    def due(user):
        tag = Template("{% load finals %}{% seats_to_answer user %}")
        return tag.render(Context({"user": user})).strip()

    award(regional, office)
    accept_offer(offer_to(pubs[0].players[0], regional), actor=None)
    assert "The Crown: 2 seats to answer" in due(owner)
    assert due(outsider) == ""


def test_only_a_league_with_a_part_in_the_finals_links_to_its_qualifiers(league, house):
    tag = Template('{% include "finals/public/finals_link.html" %}')
    assert reverse("qualifiers", args=[league.pk]) in tag.render(Context({"league": league}))
    assert tag.render(Context({"league": house.league})).strip() == ""
