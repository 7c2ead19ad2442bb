from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from finals.live import OrderAdapter
from finals.services import drafts, overrides
from finals.services.regional_results import enter_order
from leagues.live.models import Tournament
from leagues.live.rules.actions import Undo
from leagues.live.services.drawing import start_tournament
from leagues.live.services.playing import act
from leagues.models import Sanction
from tests.api import faults
from tests.build import override
from tests.finals.stages import award
from tests.leagues.live.tables import play_out
from tests.leagues.sheets import readings
from tests.pages import notices_of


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
    due = desk.get("/due/")
    assert f'href="{tournament.get_absolute_url()}"' in due.text
    assert [each.play.over for each, _ in due.context["unfinished"]] == [True]
    assert f"<h2>{escape(regional.name)}</h2>" in due.text
    preview = desk.post(reverse("preview-tournament", args=[tournament.pk])).url
    desk.post(preview, {"seen": desk.get(preview).context["seen"]})
    assert [each.player_id for each in regional.finishers.all()] == field
    assert Tournament.objects.get().published_at


def test_a_national_stops_at_its_holidays_and_a_double_bust_leaves_one_with_no_chips(
    november, players, office, as_office, browse
):
    for player in players[:3]:
        overrides.add_seat(november, player, actor=office, override=override("no_seat"))
    ada, bram, cleo = field = [each.pk for each in players[:3]]
    drawn = as_office.post(f"nationals/{november.pk}/tournaments/", players=field)
    path = f"tournaments/{drawn['id']}/"
    assert as_office.post(f"{path}knockouts/", 200, player=cleo)["over"]
    as_office.post(f"{path}undo/", 200)
    as_office.post(f"{path}knockouts/", 200, together=[{"player": cleo}, {"player": bram}])
    as_office.post(f"{path}stacks/", 200, stacks=[{"player": ada, "chips": 6000}])

    preview = browse(office).post(reverse("preview-tournament", args=[drawn["id"]]), follow=True)
    winners = preview.context["preview"]["winners"]
    assert [player.name for player, _ in winners] == ["Ada Quill", "Cleo Marsh"]
    assert not november.finishers.exists()
    as_office.post(f"{path}publish/")
    assert list(november.finishers.values_list("player", "chips")) == [(ada, 6000), (cleo, 0)]


def drawn_regional(regional, pubs, office):
    award(regional, office)
    field = [pub.players[0].pk for pub in pubs]
    return start_tournament(OrderAdapter(regional), field, actor=office).tournament, field


def test_a_regionals_preview_does_not_outlive_an_undo(regional, pubs, office, browse):
    tournament = play_out(drawn_regional(regional, pubs, office)[0], office)
    browse(office).post(reverse("preview-tournament", args=[tournament.pk]))
    assert regional.drafts.count() == 1
    act(tournament, Undo(), actor=office)
    assert regional.drafts.count() == 0


def test_a_regionals_preview_replaces_no_draft_that_was_typed(regional, pubs, office, browse):
    tournament = play_out(drawn_regional(regional, pubs, office)[0], office)
    pasted = readings.read("Ann Other\nBob Else", today=timezone.localdate())
    typed = drafts.save_draft(regional, pasted, actor=office, way="paste", version=0)
    desk, address = browse(office), reverse("preview-tournament", args=[tournament.pk])
    assert notices_of(desk.post(address, follow=True))[0] == "error"
    assert regional.drafts.get().proposal == pasted
    typed.delete()
    assert desk.post(address).url == desk.post(address).url


def test_the_tv_follows_a_correction_to_a_regional(regional, pubs, office, browse):
    tournament, field = drawn_regional(regional, pubs, office)
    address = reverse("tv-state", args=[tournament.code])
    enter_order(regional, field, actor=office)
    before = browse().get(address).json()["screen"]
    enter_order(regional, field[::-1], actor=office, version=1, reason="Upside down")
    after = browse().get(address, {"seen": before["tag"]}).json()["screen"]
    winners = [screen["result"][0]["name"] for screen in (before, after)]
    assert winners == [pubs[0].players[0].name, pubs[-1].players[0].name]


def test_someone_barred_after_checking_in_is_marked_and_not_dealt_in(
    regional, pubs, office, as_office
):
    award(regional, office)
    barred, *others = (pub.players[0] for pub in pubs)
    regional.offers.update(checked_in_at=timezone.now(), state="accepted")
    Sanction.objects.create(
        player=barred,
        league=barred.home_league,
        kind="bar",
        starts_on=timezone.localdate(),
        recorded_by=office,
    )
    candidates = OrderAdapter(regional).candidates(office)
    assert [each.id for each in candidates if each.kept_out] == [barred.pk]
    route = f"regionals/{regional.pk}/tournaments/"
    refused = as_office.post(route, 400, players=[each.pk for each in (barred, *others)])
    assert faults(refused) == [("cannot_be_entered", "players")]
