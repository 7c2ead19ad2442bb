from django.urls import reverse

from finals.services import exceptions
from leagues.live.models import Tournament
from tests.build import override
from tests.finals.stages import award, words
from tests.leagues.api.caller import faults
from tests.leagues.live.tables import play_out


def test_a_regional_seats_only_its_qualifiers_and_awards_from_the_order(
    regional, pubs, office, as_office
):
    award(regional, office)
    route = f"regionals/{regional.pk}/tournaments/"
    field = [player.pk for pub in pubs for player in pub.players[:3]]
    refused = as_office.post(route, 400, players=[*field, pubs[0].players[7].pk])
    assert faults(refused) == [("no_seat", "players")]
    drawn = as_office.post(route, players=field)
    assert [len(each) for each in drawn["tables"]] == [6, 6]
    play_out(Tournament.objects.get(), office)
    for expect in (201, 200):
        assert as_office.post(f"tournaments/{drawn['id']}/publish/", expect)["version"] == 1
    result = as_office.get(f"regionals/{regional.pk}/result/")
    assert (result["order"], result["awards"][0]["kind"]) == (field, "seat")
    assert faults(as_office.post(route, 409, players=field)) == [("final_played", None)]


def test_a_regional_goes_through_its_usual_preview(regional, pubs, office, browse):
    award(regional, office)
    desk, field = browse(office), [pub.players[0].pk for pub in pubs]
    desk.post(
        reverse("start-final-tournament", args=[regional.pk]), {"players": field, "action_id": "a"}
    )
    tournament = play_out(Tournament.objects.get(), office)
    assert "finished, and not published" in words(desk.get("/due/"))
    preview = desk.post(reverse("preview-tournament", args=[tournament.pk])).url
    desk.post(preview, {"seen": desk.get(preview).context["seen"]})
    assert [each.player_id for each in regional.finishers.all()] == field
    assert Tournament.objects.get().published_at


def test_a_national_stops_at_its_holidays_and_a_double_bust_leaves_one_with_no_chips(
    november, players, office, as_office, browse
):
    for player in players[:3]:
        exceptions.add_seat(november, player, actor=office, override=override("no_seat"))
    ada, bram, cleo = field = [each.pk for each in players[:3]]
    drawn = as_office.post(f"nationals/{november.pk}/tournaments/", players=field)
    path = f"tournaments/{drawn['id']}/"
    assert as_office.post(f"{path}knockouts/", 200, player=cleo)["over"]
    as_office.post(f"{path}undo/", 200)
    as_office.post(f"{path}knockouts/", 200, together=[{"player": cleo}, {"player": bram}])
    as_office.post(f"{path}stacks/", 200, stacks=[{"player": ada, "chips": 6000}])

    preview = browse(office).post(reverse("preview-tournament", args=[drawn["id"]]), follow=True)
    assert [each.name for each in preview.context["outlook"].winners] == ["Ada Quill", "Cleo Marsh"]
    assert not november.finishers.exists()
    as_office.post(f"{path}publish/")
    assert list(november.finishers.values_list("player", "chips")) == [(ada, 6000), (cleo, 0)]
