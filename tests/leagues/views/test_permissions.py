"""Every page, as every kind of person. A new route fails here until it is given an audience."""

from itertools import product

import pytest
from django.db import transaction
from django.urls import reverse

from leagues.models import League
from pubpoker.audit.models import AuditEntry
from tests.world import SECRET, page_names

EVERYONE = {"visitor", "outsider", "owner", "office"}
AUDIENCES = [
    (
        EVERYONE,
        "home finder league season game player report health welcome account_login account_logout "
        "account_request_login_code account_confirm_login_code account_reset_password "
        "account_reset_password_done account_reset_password_from_key "
        "account_reset_password_from_key_done account_signup calculator league-rules "
        "download-rules secret-link",
    ),
    (
        EVERYONE - {"visitor"},
        "due account issue-token start-league account_change_password account_set_password",
    ),
    (
        {"owner", "office"},
        "manage-league league-audit roster add-player edit-player put-on-roster take-off-roster "
        "enter correct withdraw reinstate week ask-for-time cancel-rest rest resolve-reports "
        "set-guest night enter-night correct-night-game edit-rules upload-rules rescore-season "
        "league-members remove-member make-secret-link revoke-secret-link delete-own-league",
    ),
    ({"owner"}, "preview discard-draft revoke-token"),
    (
        {"office"},
        "board audit staff remove-staff regions edit-region delete-region venues add-venue "
        "edit-venue delete-venue add-league delete-league league-settings league-status "
        "remove-organiser rounds round edit-round fill-round delete-round start-season "
        "move-season delete-season extend refuse-time leave-void approve-corrections "
        "refuse-corrections note-shortfall shut-out",
    ),
]
AUDIENCE = {name: audience for audience, names in AUDIENCES for name in names.split()}
ONLY_READ_BY_OWNER = {"manage-league"}
PLAUSIBLE = {"name": "X", "reason": "X", "version": 2, "email": "x@example.com", "adult": "on"}


@pytest.fixture
def people(office, owner, outsider):
    return {"visitor": None, "outsider": outsider, "owner": owner, "office": office}


def let_in(response):
    asked_to_sign_in = response.get("Location", "").startswith(f"{reverse('account_login')}?next=")
    return response.status_code not in (403, 404) and not asked_to_sign_in


def test_every_page_has_an_audience_and_an_address(world):
    assert sorted(page_names()) == sorted(AUDIENCE) == sorted(world.addresses)


def test_each_page_lets_in_its_audience_and_nobody_else(world, people, browse):
    wrong = []
    for (name, address), who, method in product(world.addresses.items(), people, ["get", "post"]):
        with transaction.atomic():
            entries = AuditEntry.objects.count()
            client = browse(people[who])
            response = client.post(address, PLAUSIBLE) if method == "post" else client.get(address)
            wrote = AuditEntry.objects.count() != entries
            transaction.set_rollback(True)
        allowed = who in AUDIENCE[name]
        if method == "post" and who == "owner" and name in ONLY_READ_BY_OWNER:
            allowed = False
        if response.status_code != 405 and let_in(response) != allowed:
            wrong.append((name, who, method, response.status_code))
        if wrote and (method == "get" or not allowed):
            wrong.append((name, who, method, "wrote"))
    assert wrong == []


@pytest.mark.parametrize("who", ["visitor", "outsider"])
def test_no_page_shows_a_stranger_anything_private(world, people, browse, who):
    private = [SECRET, "private@example.com", "1971", "owner@example.com", "Olive Office"]
    for name, address in world.addresses.items():
        page = browse(people[who]).get(address).text
        assert [word for word in private if word in page] == [], name


@pytest.mark.parametrize("who", ["visitor", "outsider"])
def test_a_members_league_does_not_exist_for_others(world, people, browse, league, who):
    League.objects.filter(pk=league.pk).update(visibility="members")
    client = browse(people[who])
    for name in ["league", "season", "game", "player", "report"]:
        assert client.get(world.addresses[name]).status_code == 404, name
    assert league.name not in client.get(reverse("finder"), {"q": "Crow"}).text
    assert browse(people["owner"]).get(world.addresses["season"]).status_code == 200


def test_an_unlisted_league_opens_by_its_link_alone(world, browse, league, players):
    League.objects.filter(pk=league.pk).update(visibility="unlisted")
    client = browse()
    assert "noindex" in client.get(world.addresses["season"]).text
    assert league.name not in client.get(reverse("finder")).text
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
