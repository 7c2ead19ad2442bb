from datetime import date, time

from django.urls import reverse

from finals.models import Championship, Final, Manager
from finals.services import planning
from leagues.office.services import places
from leagues.office.services.rounds import open_round
from tests.build import MONDAY, london, pub_league
from tests.finals.stages import award, queries_of, words
from tests.finals.views.office.steps import follow, submit, values_on
from tests.pages import codes_of


def add(page, part, **fields):
    sent = {"start_time": "12:00", **fields}
    return submit(page, part=part, **{f"{part}-{name}": value for name, value in sent.items()})


def test_a_championship_is_planned_on_one_page(desk, office, league, region):
    south = places.add_region(actor=office, name="South")
    pub_league("The Anchor", south, office)
    spring, _ = open_round(actor=office, name="Spring", starts_on=MONDAY)
    page = follow(desk.get(reverse("office-finals")), "Use the book's stages")
    offered = page.context["form"].initial
    assert list(submit(page, **offered | {"may": "2027-11-01"}).context["form"].errors) == ["may"]
    assert not Championship.objects.exists()
    page = submit(page, **offered)
    assert [(each.name, each.held_on, each.carries_over) for each in Final.objects.all()] == [
        ("The November national", date(2027, 11, 20), True),
        ("The May national", date(2028, 5, 20), False),
        ("The Las Vegas final", date(2028, 7, 1), False),
    ]
    assert desk.get(reverse("plan-by-the-book")).context["form"]["november"].value().year == 2028
    november = Final.objects.get(month="november", holidays=4)
    regionals = {"round_": spring.pk, "national": november.pk, "prizes": "£1,000\r\n\r\n £50 "}
    page = add(page, "regionals", held_on="2027-11-21", **regionals)
    assert codes_of(page) == {"out_of_order"}
    assert list(page.context["regionals_form"].errors) == ["held_on"]
    assert 'name="part" value="regionals"' in page.text
    assert "£1,000" in page.text
    assert not spring.finals.exists()

    page = add(page, "regionals", held_on="2027-05-22", region=south.pk, **regionals)
    page = add(page, "regionals", held_on="2027-05-15", **regionals)
    assert [(each.region, each.held_on, each.prizes) for each in spring.finals.all()] == [
        (region, date(2027, 5, 15), ["£1,000", "£50"]),
        (south, date(2027, 5, 22), ["£1,000", "£50"]),
    ]
    assert 'name="part" value="regionals"' not in page.text


def test_a_final_keeps_what_its_form_is_not_changed_in(manager, regional, november):
    page = follow(manager.get(reverse("manage-final", args=[regional.pk])), "Edit")
    submit(page, **values_on(page) | {"start_time": "13:30", "reply_by": "2027-05-10T18:00"})
    regional.refresh_from_db()
    assert (regional.start_time, regional.reply_by) == (time(13, 30), london("2027-05-10 18:00"))
    assert (regional.national, regional.prizes) == (november, ["£100", "£50"])
    assert 'value="2027-05-10T18:00"' in manager.get(page.wsgi_request.path).text


def test_the_numbers_and_the_plan_can_go_only_until_a_seat_is_awarded(
    desk, championship, regional, may, pubs, office
):
    plan = desk.get(reverse("plan-championship", args=[championship.pk]))
    page, trip = follow(plan, "Seats and answers"), follow(plan, "Change the trip")
    shown, of_trip = values_on(page), values_on(trip)
    assert of_trip["cash_pence"] == "800"
    submit(trip, **of_trip | {"cash_pence": "£850.50", "trip_ends_on": "2028-07-09"})
    submit(page, **shown | {"hours_to_answer": 48})
    rules = Championship.objects.get().rules
    assert (rules.cash_pence, rules.hours_to_answer) == (85_050, 48)
    assert "Renamed" in words(submit(follow(plan, "Rename"), name="Renamed"))
    submit(follow(follow(plan, "The May national"), "Delete"))
    assert not Final.objects.filter(pk=may.pk).exists()

    award(regional, office)
    assert codes_of(submit(page, **shown)) == {"rules_fixed"}
    assert codes_of(submit(follow(plan, "Delete the championship"))) == {"in_use"}


def test_an_unused_championship_is_deleted_with_its_finals(desk, championship, regional):
    page = desk.get(reverse("delete-championship", args=[championship.pk]))
    assert regional.name in words(page)
    submit(page)
    assert not Final.objects.exists()


def test_a_manager_runs_their_own_finals_and_overrides_nothing(
    desk, browse, championship, regional, november, pubs, office
):
    plan = desk.get(reverse("plan-championship", args=[championship.pk]))
    plan = add(plan, "manager", email="host@example.com", subject=regional.pk)
    host = browse(Manager.objects.get(final=regional).user)
    home = host.get(reverse("office-finals"))
    assert list(home.context["page"]) == [regional]
    assert "Head office" not in home.text
    page = submit(follow(home, "Award the seats of 4 finished seasons"))
    assert "12 held" in words(page)
    assert "extra seat" not in page.text
    seat = follow(page, "The Fox 1")
    withdraw = reverse("withdraw-offer", args=[regional.offers.get(player__name="The Fox 1").pk])
    assert withdraw not in seat.text
    assert withdraw in desk.get(seat.wsgi_request.path).text
    offer = regional.offers.first()
    for name, args in [
        ("manage-final", [november.pk]),
        ("plan-championship", [championship.pk]),
        ("trip", [championship.pk]),
        ("award-regionals", [regional.round_id]),
        ("award-anyway", [regional.round_id]),
        ("delete-final", [regional.pk]),
        ("add-seat", [regional.pk]),
        ("give-seat", [offer.seat_id]),
        ("withdraw-offer", [offer.pk]),
        ("restore-offer", [offer.pk]),
    ]:
        assert host.get(reverse(name, args=args)).status_code == 403, name

    submit(follow(plan, "Remove"))
    assert host.get(reverse("manage-final", args=[regional.pk])).status_code == 403


def test_the_plan_takes_the_same_queries_for_more_regionals(desk, regional, november, office):
    address = reverse("plan-championship", args=[regional.championship_id])

    def add_region(name):
        region = places.add_region(actor=office, name=name)
        planning.plan_regional(
            actor=office,
            region=region,
            round_=regional.round,
            national=november,
            held_on=regional.held_on,
        )
        planning.add_manager(region, f"{name}@example.com", actor=office)

    add_region("East")
    before = queries_of(lambda: desk.get(address))
    add_region("West")
    assert queries_of(lambda: desk.get(address)) == before


def test_a_reply_by_time_is_typed_and_shown_by_the_finals_own_clock(desk, regional):
    Final.objects.filter(pk=regional.pk).update(time_zone="America/New_York")
    page = desk.get(address := reverse("edit-final", args=[regional.pk]))
    submit(page, **values_on(page) | {"reply_by": "2027-05-10T18:00"})
    assert Final.objects.get(pk=regional.pk).reply_by == london("2027-05-10 23:00")
    assert 'value="2027-05-10T18:00"' in desk.get(address).text


def test_removing_a_stage_says_first_what_follows(desk, championship, regional, november, may):
    assert "fed by 1 regional" in words(desk.get(reverse("delete-final", args=[november.pk])))
    page = desk.get(reverse("delete-final", args=[may.pk]))
    assert "will carry over to no national" in words(page)
    page = follow(submit(page), "Remove the trip")
    assert "The Las Vegas final is deleted" in words(page)
    for _ in range(2):
        assert submit(page).context["trip_final"] is None
    assert Final.objects.get(pk=november.pk).names_champion
