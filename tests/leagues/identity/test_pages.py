import re

from django.urls import reverse

from tests.build import add_players, roster_of
from tests.leagues.nights.build import play
from tests.leagues.steps import send, tuesday
from tests.pages import codes_of, notices_of


def link(response, words):
    return re.search(rf'href="([^"]*)"[^>]*>(?:<bdi>)?{words}', response.text)[1]


def test_an_organiser_finds_previews_merges_and_undoes_by_links(
    season, players, owner, browse, clock
):
    clock("2027-01-13 12:00")
    [slip] = add_players(season.league, owner, ["Ada Quil"])
    send(season, players[:3], owner)
    send(season, [slip, *players[1:3]], owner, tuesday(2))
    client = browse(owner)
    page = client.get(reverse("manage-league", args=[season.league_id]))
    preview = link(client.get(link(page, "Duplicates")), "Compare them")
    assert "3,240" in client.get(preview).text
    assert season.standings.count() == 4
    merged = client.post(preview, follow=True)
    assert client.post(preview, follow=True).redirect_chain == merged.redirect_chain
    assert season.standings.count() == 3
    undone = client.post(link(merged, "Undo the merge"), follow=True)
    assert undone.context["merge"].undone_at
    assert notices_of(undone)[0] == "success"
    assert season.standings.count() == 4


def test_a_refused_merge_says_why_and_offers_no_button(season, players, owner, browse):
    send(season, players[:3], owner)
    client = browse(owner)
    found = client.get(reverse("choose-duplicate", args=[players[0].pk]), {"q": "bram"})
    page = client.post(link(found, "Bram Oakes"))
    assert codes_of(page) == {"played_together"}
    assert "Tue 5 Jan 2027" in page.text
    assert "Merge them" not in page.text


def test_the_roster_shows_finds_and_removes_an_alias(league, players, owner, browse):
    client, ada = browse(owner), players[0]
    client.post(reverse("add-alias", args=[league.pk, ada.pk]), {"name": "The Nib"})
    found = client.get(reverse("roster", args=[league.pk]), {"q": "nib"}).text
    assert ("Ada Quill" in found, "Bram Oakes" in found) == (True, False)
    client.post(reverse("remove-alias", args=[league.pk, ada.pk, league.aliases.get().pk]))
    assert not league.aliases.exists()


def test_namesakes_are_told_apart_on_a_nights_pages(house, owner, browse):
    people, client = roster_of(house), browse(owner)
    [twin] = add_players(house.league, owner, ["Ada Quill"])
    client.post(reverse("tell-apart", args=[house.league_id, twin.pk]), {"note": "junior"})
    game = play(house, owner, [twin, *people[:5]], [9000, 4000, 2000])
    for address in (
        house.get_absolute_url(),
        game.get_absolute_url(),
        game.night.get_absolute_url(),
        reverse("enter-night", args=[house.pk]),
        reverse("roster", args=[house.league_id]),
        reverse("score-sheet", args=[house.pk]),
    ):
        names = set(re.findall(r"<bdi[^>]*>(Ada Quill[^<]*)", client.get(address).text))
        assert names == {"Ada Quill (1)", "Ada Quill (junior)"}, address
