import pytest
from django.urls import reverse

from leagues.models import League


@pytest.mark.parametrize("who", ["visitor", "outsider"])
def test_a_members_league_does_not_exist_for_others(world, people, browse, league, who):
    League.objects.filter(pk=league.pk).update(visibility="members")
    client = browse(people[who])
    for name in ["league", "season", "game", "player", "report"]:
        assert client.get(world.addresses[name]).status_code == 404, name
    assert league.name not in client.get(reverse("search"), {"q": "Crow"}).text
    assert browse(people["owner"]).get(world.addresses["season"]).status_code == 200


def test_an_unlisted_league_opens_by_its_link_alone(world, browse, league, players):
    League.objects.filter(pk=league.pk).update(visibility="unlisted")
    client = browse()
    assert "noindex" in client.get(world.addresses["season"]).text
    assert league.name not in client.get(reverse("search")).text
    assert league.name not in client.get(world.addresses["player"]).text
    assert league.name in client.get(world.addresses["player"], {"league": league.pk}).text


def test_one_foreign_week_among_your_own_refuses_them_all(world, browse, outsider, season):
    address = f"{reverse('rest')}?week={season.weeks.get(number=8).pk}"
    assert browse(outsider).post(address).status_code == 403
    assert browse(outsider).post(f"{reverse('rest')}?day=2027-02-24").status_code == 403
    assert season.weeks.get(number=8).state == "open"


def test_next_never_leads_off_the_site(world, browse, owner):
    response = browse(owner).post(world.addresses["rest"] + "&next=//elsewhere.example/")
    assert response["Location"] == world.addresses["week"]
