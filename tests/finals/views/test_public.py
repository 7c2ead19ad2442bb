from datetime import date

from django.urls import reverse

from finals.services import overrides, planning, regional_results, results
from finals.services.answers import decline_offer
from leagues.models import League, Player
from tests.build import override
from tests.finals.build import offer_to
from tests.finals.stages import award, finish_national, play, queries_of, words


def test_a_championship_with_nothing_played_has_all_its_pages(client, championship, regional):
    assert "Still to be won" in words(client.get(reverse("championships")))
    assert "Seats still to be awarded" in words(client.get(championship.get_absolute_url()))
    for final in championship.finals.all():
        assert "To be announced" in words(client.get(final.get_absolute_url()))
    assert client.get(reverse("final", args=["nothing"])).status_code == 404


def test_a_regional_shows_its_sum_result_and_exceptions_but_no_reasons(
    client, regional, pubs, office, outsider
):
    extra = override("no_seat", reason="A private apology")
    overrides.add_seat(regional, pubs[0].players[7], actor=office, override=extra)
    order = play(regional, pubs, office)
    order[-2:] = order[:-3:-1]
    regional_results.enter_order(regional, order, actor=office, version=1, reason="A private slip")

    page = client.get(regional.get_absolute_url(), {"page": "nonsense"})
    for expected in (
        "12 qualifiers ÷ 10, rounded down, is 1",
        "1 The Crown 1 A seat at the November national 2 The Crown 2 £100",
        "2 more finishers",
        "Corrected on Thu 1 Apr, 12:00",
        "Who had a seat 13 players",
        "Won by coming 3rd at The Fox",
        "An extra seat",
    ):
        assert expected in words(page)
    assert "A private" not in page.text
    assert "/seat/" not in page.text

    manage = reverse("manage-final", args=[regional.pk])
    client.force_login(outsider)
    assert manage not in client.get(regional.get_absolute_url()).text
    planning.add_manager(regional, outsider.email, actor=office)
    assert manage in client.get(regional.get_absolute_url()).text


def test_a_members_league_is_not_named_and_its_players_are_not_linked(
    client, regional, pubs, office
):
    award(regional, office)
    League.objects.filter(name="The Fox").update(name="Back Room", visibility="members")
    page = client.get(regional.get_absolute_url()).text
    assert "Back Room" not in page
    assert pubs[1].players[0].get_absolute_url() not in page
    assert pubs[0].players[0].get_absolute_url() in page


def test_las_vegas_shows_each_sum_and_nothing_of_why_someone_is_absent(
    client, championship, november, may, players, office
):
    ada, bram, cleo, dave = players[:4]
    finish_national(november, {ada: 40_000, bram: 160_000}, office)
    address = championship.get_absolute_url()
    assert "once the May national is played" in words(client.get(address))
    finish_national(may, {cleo: 50_000, dave: 200_000}, office)
    vegas = championship.finals.get(kind="vegas")

    def public_pages():
        pages = (championship, vegas, may, dave)
        return [words(client.get(each.get_absolute_url())) for each in pages]

    championship.staying_home.create(player=dave)
    staying_home = public_pages()
    championship.staying_home.all().delete()
    Player.objects.filter(pk=dave.pk).update(born_on=date(2008, 1, 1))
    assert public_pages() == staying_home
    assert "Dave" not in staying_home[0]
    assert "Ada Quill The November national 50,000 40,000 ÷ 200,000 × 250,000" in staying_home[0]

    results.enter_title_result(vegas, [cleo.pk, ada.pk], actor=office)
    for page in (reverse("championships"), address, vegas.get_absolute_url()):
        assert "Champion Cleo Marsh" in words(client.get(page))


def test_a_pubs_table_marks_its_reserves_and_then_its_seats(client, regional, pubs, office):
    crown = pubs[0]
    address = crown.season.get_absolute_url()

    def marks():
        response = client.get(address)
        assert regional.get_absolute_url() in response.text
        found = response.context["line"].marks
        return [found.get(player.pk) for player in crown.players[:7]]

    assert marks() == [None, None, None, "reserve", "reserve", "reserve", None]
    award(regional, office)
    before = queries_of(marks)
    decline_offer(offer_to(crown.players[1], regional), actor=None)
    assert marks() == ["seat", "passed", "seat", "seat", "reserve", "reserve", None]
    assert queries_of(marks) == before
    assert "The Crown 5 Reserve" in words(client.get(address))


def test_a_players_page_lists_their_finals_in_the_same_number_of_queries(
    client, regional, november, pubs, office
):
    address = pubs[0].players[0].get_absolute_url()
    assert regional.get_absolute_url() not in client.get(address).text
    award(regional, office)
    before = queries_of(lambda: client.get(address))
    play(regional, pubs, office)
    assert regional.get_absolute_url() in client.get(address).text
    page = words(client.get(address))
    assert f"{november} Sat 20 Nov 2027 Yet to answer" in page
    assert "A seat at the November national 1st" in page
    assert queries_of(lambda: client.get(address)) == before
