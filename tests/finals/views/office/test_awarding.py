from datetime import date

from django.urls import reverse

from finals.services import planning
from leagues.models import Player, Week
from leagues.office.services.places import add_region
from tests.build import add_players, pub_league
from tests.finals.api.world import reorder
from tests.finals.build import finished_pub, holders
from tests.finals.stages import award, queries_of, words
from tests.finals.views.office.steps import follow, submit
from tests.pages import codes_of, notices_of

TIED_THIRD = [1, 2, 3, 3, 5, 6, 7, 8]


def namesakes_on(page):
    """Leaves out the fixture's own, as "The Fox 1" and "The Hart 1" differ by a middle name."""
    pairs = page.context["preview"].namesakes
    return [each for each in pairs if not each.players[0].player.name.startswith("The ")]


def preview(client, regional):
    return client.get(reverse("award-regional", args=[regional.pk]))


def hold_up(pub, weeks):
    last = pub.season.weeks.filter(number__gt=12 - weeks)
    last.update(outcome=Week.Outcome.PENDING, settled_at=None)


def test_the_page_and_the_api_preview_the_same_award(desk, as_office, regional, pubs, office):
    crown, fox, hart, ship = pubs
    fox.season.league.roster.create(player=crown.players[0])
    reorder(fox, [fox.players[0], crown.players[0], *fox.players[1:]], office)
    Player.objects.filter(pk=crown.players[1].pk).update(name="Dave Smith")
    Player.objects.filter(pk=hart.players[0].pk).update(name="Dave Smyth")
    hold_up(ship, 3)

    told = words(preview(desk, regional))
    for sentence in [
        "9 qualifiers ÷ 10, rounded down, is 0 Too few qualifiers for a seat",
        "The Crown 1 Keeps 1st in The Crown (North). Passed over as 2nd in The Fox (North).",
        "The Fox 3 (4th), passed down from The Crown 1 (2nd)",
        "Dave Smith 2nd in The Crown (North) Dave Smyth 1st in The Hart",
        "3 weeks still to settle; 9 games played, and it needs 10",
    ]:
        assert sentence in told
    assert not regional.seats.exists()

    shown = as_office.get(f"regionals/{regional.pk}/qualify/")
    [double], [sum_] = shown["qualified_twice"], shown["sums"]
    assert double["keeps"] == {"season": crown.season.pk, "league_name": "The Crown", "rank": 1}
    assert double["gives_up"] == [{"season": fox.season.pk, "league_name": "The Fox", "rank": 2}]
    pairs = [[each["name"] for each in pair["players"]] for pair in shown["possible_duplicates"]]
    assert ["Dave Smith", "Dave Smyth"] in pairs
    assert (sum_["added"], sum_["qualifiers"], sum_["national_seats"]) == (9, 9, 0)


def test_like_names_are_two_people_if_they_met_or_were_born_apart(desk, regional, pubs):
    def pairs_after(**names):
        for pk, name in names.items():
            Player.objects.filter(pk=pk).update(name=name)
        return len(namesakes_on(preview(desk, regional)))

    one, rival, stranger = pubs[0].players[0].pk, pubs[0].players[1].pk, pubs[1].players[0].pk
    assert pairs_after(**{one: "Tom Bell", rival: "Tom B"}) == 0
    assert pairs_after(**{rival: "Ann Lee", stranger: "tom bell"}) == 1
    Player.objects.filter(pk=one).update(born_on=date(1970, 1, 1))
    assert pairs_after() == 1
    Player.objects.filter(pk=stranger).update(born_on=date(1990, 1, 1))
    assert pairs_after() == 0


def test_merging_namesakes_from_the_preview_leaves_them_one_seat(desk, manager, regional, pubs):
    Player.objects.filter(pk=pubs[0].players[0].pk).update(name="Bob Hall", phone="07700 900001")
    Player.objects.filter(pk=pubs[1].players[1].pk).update(name="R Hall", phone="07700900001")
    assert "phone" not in words(preview(manager, regional))
    page = preview(desk, regional)
    assert "The same phone number" in words(page)
    comparing = follow(page, "Compare them")
    submit(comparing)
    page = preview(desk, regional)
    assert "Bob Hall Keeps 1st in The Crown (North). Passed over as 2nd in The Fox" in words(page)
    assert namesakes_on(page) == []


def test_a_slow_pub_joins_later_unless_the_list_is_closed(desk, regional, pubs):
    hold_up(pubs[3], 1)
    stale = preview(desk, regional)
    hold_up(pubs[2], 1)
    page = submit(stale)
    assert (notices_of(page)[0], page.wsgi_request.path) == ("warning", stale.wsgi_request.path)
    assert holders(regional) == []
    manage = submit(page)
    assert "6 seats offered, from 2 leagues" in words(manage)
    assert notices_of(submit(page))[0] == "info"
    assert len(holders(regional)) == 6

    Week.objects.filter(season=pubs[2].season).update(
        outcome="published", settled_at="2027-04-01T00:00Z"
    )
    page = follow(manage, "Award the remaining seats")
    assert "9 qualifiers (6 so far and 3 now)" in words(page)
    closing = follow(manage, "Close the list")
    assert closing.context["effects"] == [
        "The Hart (North) gets no seats",
        "The Ship (North) gets no seats",
    ]
    closed = submit(closing)
    assert notices_of(submit(page))[0] == "info"
    assert len(holders(regional)) == 6
    submit(follow(submit(follow(closed, "Reopen the list")), "Award the remaining seats"))
    assert len(holders(regional)) == 9


def test_a_league_that_is_not_ready_needs_a_reason_and_any_draw(desk, regional, pubs, office):
    reorder(pubs[3], pubs[3].players, office, TIED_THIRD)
    for pub in pubs[2:]:
        hold_up(pub, 1)
    award(regional, office)
    address = reverse("award-anyway", args=[regional.round_id])
    assert notices_of(desk.get(address, follow=True))[0] == "error"

    page = desk.get(address, {"season": pubs[3].season.pk})
    third, fourth = pubs[3].players[2:4]
    page = submit(
        submit(follow(page, "Record the draw"), **(draw := {third.pk: 2, fourth.pk: 1})), **draw
    )
    assert "The Ship (North): The Ship 1 (1st); The Ship 2 (2nd); The Ship 4 (3rd)" in words(page)
    assert list(submit(page).context["form"].errors) == ["reason"]
    assert len(holders(regional)) == 6
    submit(page, reason="The pub has shut")
    assert holders(regional)[6:] == ["The Ship 1", "The Ship 2", "The Ship 4"]
    assert regional.qualifications.get(season=pubs[3].season).overridden == ["weeks_open"]


def test_a_draw_is_recorded_only_as_it_was_previewed(manager, regional, pubs, office):
    reorder(pubs[0], pubs[0].players, office, TIED_THIRD)
    page = preview(manager, regional)
    assert "The Crown 3 and The Crown 4 share 3rd in The Crown" in words(page)
    third, fourth = (each.pk for each in pubs[0].players[2:4])
    page = follow(page, "Record the draw")
    assert codes_of(submit(page, **{third: 1, fourth: 1})) == {"drawn_twice"}
    page = submit(page, **{third: 1, fourth: 2})
    assert "The Crown 2 (2nd); The Crown 3 (3rd)" in words(page)
    page = submit(page, **{third: 2, fourth: 1})
    assert notices_of(page) == ["warning"]
    assert not pubs[0].season.draws.exists()
    submit(submit(page, **{third: 2, fourth: 1}))
    assert holders(regional)[:3] == ["The Crown 1", "The Crown 2", "The Crown 4"]


def test_a_round_is_awarded_together_once_a_level_player_has_a_seat_chosen(
    desk, manager, regional, november, pubs, office
):
    south = add_region(actor=office, name="South")
    league = pub_league("The Anchor", south, office, visibility="members")
    others = add_players(league, office, [f"Anchor {rank}" for rank in range(2, 9)])
    anchor = finished_pub("The Anchor", south, office, players=[pubs[0].players[0], *others])
    southern = planning.plan_regional(
        actor=office,
        region=south,
        round_=regional.round,
        national=november,
        held_on=regional.held_on,
    )
    plan = desk.get(reverse("plan-championship", args=[regional.championship_id]))
    page = follow(follow(plan, "Award seats"), "Choose their seat")
    page = submit(page, season=anchor.season.pk)
    assert "The Crown 4 (4th), passed down from The Crown 1 (1st)" in words(page)
    page = submit(page, season=anchor.season.pk)
    assert "North: 1 national seat 12 qualifiers" in words(page)

    award(southern, office)
    for_north = words(preview(manager, regional))
    assert "Keeps a seat that they already hold. Passed over as 1st in The Crown" in for_north
    assert "Anchor" not in for_north
    submit(follow(plan, "Award seats"))
    assert holders(southern) == ["Anchor 2", "Anchor 3", "The Crown 1"]
    assert holders(regional)[:3] == ["The Crown 2", "The Crown 3", "The Crown 4"]


def test_more_pubs_take_no_more_queries(desk, regional, region, pubs, office):
    manage = reverse("manage-final", args=[regional.pk])
    hold_up(pubs[0], 1)
    before = queries_of(lambda: preview(desk, regional))
    hold_up(finished_pub("The Plough", region, office), 1)
    finished_pub("The Bell", region, office)
    assert queries_of(lambda: preview(desk, regional)) == before

    award(regional, office)
    before = queries_of(lambda: desk.get(manage))
    finished_pub("The Globe", region, office)
    award(regional, office)
    assert queries_of(lambda: desk.get(manage)) == before
