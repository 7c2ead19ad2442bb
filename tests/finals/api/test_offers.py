from finals.models import Final, Manager, SeatEvent
from finals.services import planning
from leagues.models import Player
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.models import Mail
from tests.api import Caller, faults, operation, setting_aside
from tests.finals.api.routes import FOR_MANAGERS, ROUTES
from tests.finals.api.world import token_in


def test_a_player_answers_by_their_link_until_it_is_replaced(finals_world, as_owner, as_visitor):
    offer = f"offers/{finals_world['offer']}/"
    old = f"offer-links/{token_in(as_owner.get(f'{offer}link/')['url'])}/"
    assert as_visitor.get(old)["offer"]["state"] == "open"
    assert as_visitor.post(f"{old}accept/", 200)["offer"]["state"] == "accepted"
    as_visitor.get(f"offer-links/{finals_world['offer']}/", 404)

    new = f"offer-links/{token_in(as_owner.post(f'{offer}link/', 200)['url'])}/"
    as_visitor.post(f"{old}decline/", 404)
    onward = token_in(as_visitor.post(f"{new}carry/", 200)["carried_to"])
    assert as_visitor.get(f"offer-links/{onward}/")["offer"]["final_name"] == "The May national"


def test_a_preview_tells_what_would_follow_and_leaves_no_trace(finals_world, as_office):
    def traces():
        versions = list(Final.objects.values_list("version"))
        return versions, [each.objects.count() for each in (SeatEvent, AuditEntry, Mail)]

    def told(reply):
        return [each["detail"] for each in reply.json().get("effects", ())]

    before, previewed = traces(), 0
    for route in ROUTES:
        method, path, body = route.request(finals_world)
        if "preview" in [each["name"] for each in operation(method, path).get("parameters", ())]:
            preview = as_office.send(method, f"{path}?preview=true", body)
            assert as_office.send(method, f"{path}?preview", body).status_code == 400, route
            assert (preview.status_code, traces()) == (200, before), route
            assert told(preview) == told(as_office.try_out(method, path, body)), route
            previewed += 1
    assert previewed == 21


def test_an_offer_reads_as_expired_from_its_time_with_no_sweep(finals_world, as_office, clock):
    national = f"nationals/{finals_world['november']}/"
    as_office.patch(national, reply_by="2027-11-01T18:00Z")
    for now, state, other in (("17:59", "open", "expired"), ("18:00", "expired", "open")):
        clock(f"2027-11-01 {now}")
        assert as_office.column(f"{national}offers/?state={state}", "state") == [state]
        assert as_office.rows(f"{national}offers/?state={other}") == []


def test_each_exception_is_refused_until_its_code_is_named(finals_world, as_office):
    for line, code, field, value in [
        ("offers/{declined}/restore/", "offer_closed", "state", "open"),
        ("offers/{offer}/withdraw/", "seat_held", "state", "withdrawn"),
        ("seats/{empty_seat}/give/", "out_of_reach", "player", finals_world["unseated"]),
        ("nationals/{november}/seats/", "no_seat", "story", "Added by head office on 20 Jul"),
    ]:
        path, body = line.format_map(finals_world), {"player": finals_world["unseated"]}
        assert faults(as_office.post(path, 409, **body)) == [(code, None)]
        done = as_office.send("POST", path, {**body, "override": setting_aside(code)})
        assert done.json()[field] == value


def test_only_managers_see_who_has_checked_in(finals_world, as_office, as_visitor):
    offer = f"offers/{finals_world['offer']}/"
    arrived = as_office.post(f"{offer}check-in/", 200)
    assert (arrived["state"], arrived["checked_in_at"]) == ("accepted", "2027-07-20T12:00:00+01:00")
    assert as_visitor.get(offer)["checked_in_at"] is None
    assert as_office.delete(f"{offer}check-in/", 200)["checked_in_at"] is None


def test_a_manager_runs_their_finals_but_plans_and_overrides_nothing(
    finals_world, office, as_outsider, outsider
):
    for final in Final.objects.all():
        planning.add_manager(final, outsider.email, actor=office)
    for route in ROUTES:
        method, path, body = route.request(finals_world)
        expected = route.answers[0 if route in FOR_MANAGERS else 2]
        assert as_outsider.try_out(method, path, body).status_code == expected, route
        if method != "GET":
            overriding = {"override": setting_aside("weeks_open")}
            assert as_outsider.try_out(method, path, overriding).status_code == 403, route


def test_a_regions_manager_has_no_power_at_a_national(finals_world):
    caller = Caller(Manager.objects.get().user)
    caller.patch(f"regionals/{finals_world['regional']}/", place="The Guildhall")
    caller.patch(f"regionals/{finals_world['spare_regional']}/", 403, place="The Guildhall")
    caller.post(f"offers/{finals_world['offer']}/decline/", 403)


def test_organisers_get_links_reserves_and_only_their_own_players_details(
    finals_world, as_owner, other_league
):
    Player.objects.update(phone="07700 900123")
    Player.objects.filter(pk=finals_world["rival"]).update(home_league=other_league)
    party, *_ = as_owner.rows(f"leagues/{finals_world['league']}/qualifiers/")
    assert party["final"] == finals_world["regional"]
    assert (
        party["season"]
        == Final.objects.get(pk=party["final"])
        .qualifications.get(season__league=finals_world["league"])
        .season_id
    )
    first, second, third, _, fifth, *_ = party["players"]
    assert (first["phone"], "phone" in second) == ("07700 900123", False)
    assert first["link"] == as_owner.get(f"offers/{first['offer']}/link/")["url"]
    assert [(each["standing"], each["link"]) for each in (third, fifth)] == [
        ("Declined", ""),
        ("Reserve", ""),
    ]
