import pytest
from django.urls import reverse

from finals.access import offer_link
from finals.live import adapter_for
from finals.services import answers
from finals.services.results import enter_title_result
from leagues.live.services.drawing import start_tournament
from tests.finals.season_finals.club import PLAN, played_club


@pytest.mark.parametrize("visibility", ["members", "unlisted"])
@pytest.mark.parametrize("played", [False, True])
def test_no_list_gives_away_a_private_leagues_final(
    owner, office, outsider, players, season, browse, clock, visibility, played
):
    club = played_club(owner, players=players[:8], visibility=visibility)
    final = club.award()
    answers.accept_offer(club.offer(0), actor=owner)
    if played:
        enter_title_result(final, club.ids(0, 1, 2), actor=owner)
    public = [
        *map(reverse, ["home", "championships"]),
        reverse("search") + "?q=showdown",
        players[0].get_absolute_url(),
        season.calendar_url,
        *(f"/api/v1/{each}/" for each in ("regionals", "nationals", "championships")),
    ]
    boards = [reverse(each) for each in ("board", "office-finals", "answers-for-players")]
    for reader, paths in [(None, public), (outsider, public), (office, boards)]:
        if reader == office:
            clock("2027-02-05 12:00")
        for path in paths:
            page = browse(reader).get(path, follow=True)
            assert page.status_code == 200, path
            assert final.pk not in page.text, path
            assert PLAN["name"] not in page.text, path


def test_a_members_final_does_not_exist_for_anyone_else(owner, outsider, browse, as_outsider):
    club = played_club(owner, visibility="members")
    final, offer = club.award(), club.offer(0)
    pages = [reverse(each, args=[final.pk]) for each in ("final", "manage-final", "door")]
    pages += [reverse("export-final", args=[final.pk, "field", "csv"])]
    pages += [reverse("answer-for-player", args=[offer.pk, "decline"])]
    assert {browse(outsider).get(each).status_code for each in pages} == {404}
    for path in f"offers/{offer.pk}/", f"seats/{offer.seat_id}/", f"finals/{final.pk}/export/":
        as_outsider.get(path, 404)
    own_page = browse().get(offer_link(offer))
    assert own_page.status_code == 200
    assert final.get_absolute_url() not in own_page.text


def test_only_the_organiser_of_a_league_with_none_is_offered_one(club, owner, browse):
    link, page = reverse("season-final", args=[club.season.pk]), club.season.get_absolute_url()
    assert [browse(each).get(page).text.count(link) for each in (owner, None)] == [1, 0]


def test_a_members_finals_tv_leads_to_a_page_that_the_room_can_open(owner, browse):
    club = played_club(owner, visibility="members")
    drawn = start_tournament(adapter_for(club.award()), club.ids(0, 1, 2), actor=owner)
    page = browse().get(browse().get(drawn.tournament.tv_path).context["standings"])
    assert len([name for _, name in page.context["rows"] if name]) == 8
