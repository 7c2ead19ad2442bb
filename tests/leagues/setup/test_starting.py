import re
from dataclasses import replace
from datetime import date

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from leagues import access
from leagues.access import Power
from leagues.models import League, Player
from leagues.services import games, organisers, roster
from leagues.services.organisers import add_organiser
from leagues.setup import services
from leagues.setup.services import add_member, delete_league, remove_member, start_league
from pubpoker.accounts.models import User
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.shared.problems import Refused
from tests.build import add_players, entry
from tests.pages import text_of

START = reverse("start-league")


@pytest.fixture
def open_signup(settings):
    settings.SIGNUP_IS_OPEN = True


def mailed_code(mailoutbox):
    return re.search(r"^([A-Z0-9-]{6,})$", mailoutbox[-1].body, re.MULTILINE)[1]


def test_a_name_and_a_rule_book_make_a_members_league_with_a_season_that_holds_today(browse, owner):
    client, new_year = browse(owner), date(2027, 1, 1)
    first_days = {"pub": date(2027, 1, 4), "house": new_year, "casa": new_year, "custom": new_year}
    for rules, first_day in first_days.items():
        response = client.post(START, {"name": f"Our {rules}", "rules": rules})
        league = League.objects.get(name=f"Our {rules}")
        editor = reverse("edit-rules", args=[league.pk])
        assert response["Location"] == (editor if rules == "custom" else league.get_absolute_url())
        assert (league.visibility, league.seasons.get().starts_on) == ("members", first_day)
        assert access.power_over(league, owner) == Power.GOVERN


def test_sending_the_form_twice_starts_one_league(browse, owner):
    client = browse(owner)
    client.post(START, {"name": "Kitchen Table", "rules": "house"})
    again = client.post(START, {"name": "Kitchen Table", "rules": "house"})
    assert again.context["form"].has_error("name", "name_taken")
    assert League.objects.filter(name="Kitchen Table").count() == 1


def test_only_an_invitation_from_head_office_lets_someone_start_a_league(browse, office, owner):
    league = start_league(actor=owner, name="Kitchen Table", rules="house")
    answers = [
        browse(invite(league, f"{n}@example.com", actor=actor)[0]).get(START).status_code
        for n, (invite, actor) in enumerate(
            (invite, actor) for actor in (owner, office) for invite in (add_organiser, add_member)
        )
    ]
    assert answers == [403, 403, 200, 200]


def test_head_office_lets_someone_in_from_the_staff_page_and_takes_it_away(
    browse, office, mailoutbox
):
    staff, newcomer = browse(office), browse()
    assert "valid" in text_of(staff.post(reverse("staff"), {"let_in-email": "nobody"}))
    staff.post(reverse("staff"), {"let_in-email": "New@example.com"})
    deliver_waiting()
    user = User.objects.get(email="new@example.com", is_head_office=False)
    assert user.email in text_of(staff.get(reverse("staff"), {"q": "new"}))
    assert newcomer.post(re.search(r"http://\S+", mailoutbox[-1].body)[0])["Location"] == START
    assert newcomer.get(START).status_code == 200
    assert newcomer.post(reverse("shut-out", args=[user.pk])).status_code == 403
    staff.post(reverse("shut-out", args=[user.pk]))
    assert newcomer.post(START, {"name": "Ours", "rules": "casa"}).status_code == 403


def test_sign_up_is_closed_by_default(browse):
    response = browse().post(reverse("account_signup"), {"email": "new@example.com"})
    assert response.templates[0].name == "account/signup_closed.html"
    assert not User.objects.exists()


def test_open_sign_up_takes_a_mailed_code_and_leads_to_starting_a_league(
    browse, open_signup, mailoutbox
):
    client = browse()
    assert reverse("account_signup") in client.get(reverse("account_login")).text
    client.post(reverse("account_signup"), {"email": "New@example.com"})
    client.post(reverse("account_confirm_login_code"), {"code": "WRONG"})
    assert get_user(client).is_anonymous
    done = client.post(reverse("account_confirm_login_code"), {"code": mailed_code(mailoutbox)})
    assert (done["Location"], get_user(client).email) == (START, "new@example.com")
    assert client.get(START).status_code == 200


def test_signing_up_with_another_persons_address_gives_no_way_into_their_account(
    browse, office, open_signup, mailoutbox
):
    for email in ("later@example.com", office.email):
        client, password = browse(), "seven-deuce-offsuit"
        reply = client.post(reverse("account_signup"), {"email": email, "password1": password})
        assert reply["Location"] == reverse("account_confirm_login_code")
        assert mailoutbox[-1].to == [email]
        assert get_user(client).is_anonymous
        assert not User.objects.get(email=email).has_usable_password()


def test_signing_up_again_and_again_does_not_flood_an_address(browse, open_signup, mailoutbox):
    for _ in range(5):
        browse().post(reverse("account_signup"), {"email": "new@example.com"})
    assert len(mailoutbox) == 3


def test_the_daily_limits_survive_undoing_lift_next_day_and_spare_head_office(
    office, owner, clock, monkeypatch
):
    monkeypatch.setattr(services, "NEW_LEAGUES", replace(organisers.NEW_LEAGUES, most=2))
    for module in (services, organisers):
        monkeypatch.setattr(module, "INVITATIONS", replace(organisers.INVITATIONS, most=2))
    league = start_league(actor=owner, name="Kept", rules="custom")
    delete_league(start_league(actor=owner, name="X", rules="casa"), actor=owner)
    add_organiser(league, "a@example.com", actor=owner)
    member, _ = add_member(league, "b@example.com", actor=owner)
    remove_member(league, member, actor=owner)
    attempts = [
        lambda actor, name: start_league(actor=actor, name=name, rules="house"),
        lambda actor, name: add_member(league, f"{name}@example.com", actor=actor),
        lambda actor, name: add_organiser(league, f"{name}@example.org", actor=actor),
    ]
    for attempt in attempts:
        with pytest.raises(Refused, match="limit of 2"):
            attempt(owner, "refused")
        for name in "cde":
            attempt(office, name)
    clock("2027-01-06 23:00")
    for attempt in attempts:
        attempt(owner, "tomorrow")
    assert User.objects.filter(email__startswith="tomorrow").count() == 2
    assert not User.objects.filter(email__startswith="refused").exists()


def test_an_organiser_deletes_their_league_only_while_nothing_depends_on_it(browse, owner, league):
    client = browse(owner)

    def after_deleting(each):
        client.post(reverse("delete-own-league", args=[each.pk]))
        left = League.objects.filter(pk=each.pk).exists()
        return left, each.seasons.count(), Player.objects.filter(home_league=each).count()

    unused, played, shared = own = [
        start_league(actor=owner, name=name, rules="custom") for name in "ABC"
    ]
    _, players, (lent, _) = (add_players(each, owner, ["Ada Quill", "Bram Oakes"]) for each in own)
    games.publish_game(played.seasons.get(), entry(players), actor=owner)
    roster.put_on_roster(league, lent, actor=owner)
    assert after_deleting(unused) == (False, 0, 0)
    assert after_deleting(played) == after_deleting(shared) == (True, 1, 2)
    assert client.post(reverse("delete-own-league", args=[league.pk])).status_code == 403
