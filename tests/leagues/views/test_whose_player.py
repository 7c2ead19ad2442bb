"""Who may put a player on a roster, find them and rename them."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from leagues.identity.services import merges, roster_requests
from leagues.identity.services.roster_requests import (
    answer_request,
    ask_for_player,
    withdraw_request,
)
from leagues.models import Player, RosterRequest
from leagues.privacy.services.erasure import erase_player
from leagues.services import league_admin, roster
from leagues.services.organisers import add_organiser
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.models import Mail
from pubpoker.shared.problems import Refused
from tests.api import Caller, faults
from tests.build import add_players
from tests.leagues.steps import send
from tests.pages import notices_of


@pytest.fixture
def garage(office):
    return league_admin.add_league(actor=office, name="Garage", rules="casa", visibility="public")


@pytest.fixture
def stranger(garage, office):
    return add_organiser(garage, "stranger@example.com", actor=office)[0]


@pytest.fixture
def ada(players):
    return players[0]


@pytest.fixture
def herself(ada):
    ada.account = User.objects.create_user("ada@example.com")
    ada.save()
    return ada.account


def mailed(template):
    return sorted(Mail.objects.filter(template=template).values_list("to", flat=True))


def code_of(write, *args, **kwargs):
    with pytest.raises(Refused) as refused:
        write(*args, **kwargs)
    return refused.value.problems[0].code


@pytest.mark.parametrize("who", ["owner", "herself"])
def test_a_player_joins_a_club_only_once_they_or_their_league_agree(
    browse, garage, stranger, ada, herself, request, who
):
    asker, answerer = browse(stranger), browse(request.getfixturevalue(who))
    roster, ask = (
        reverse("roster", args=[garage.pk]),
        reverse("put-on-roster", args=[garage.pk, ada.pk]),
    )
    offered = asker.get(roster, {"q": "ada"})
    assert ask in offered.text
    assert [must_ask for _, must_ask in offered.context["elsewhere"]] == [True]
    for _ in range(2):
        page = asker.post(ask, follow=True)
    assert reverse("withdraw-roster-request", args=[RosterRequest.objects.get().pk]) in page.text
    assert ask not in asker.get(roster, {"q": "ada"}).text
    assert not garage.roster.exists()
    assert mailed("roster_request") == ["ada@example.com", "owner@example.com"]

    answer = reverse("answer-roster-request", args=[RosterRequest.objects.get().pk])
    assert asker.post(answer, {"agree": ""}).status_code == 403
    to_answer = f'href="{reverse("roster-requests")}"'
    assert f"{to_answer}>1 request" in answerer.get(reverse("account")).text
    assert answer in answerer.get(reverse("roster-requests")).text
    answerer.post(answer, {"agree": ""})
    assert garage.roster.get().player == ada
    assert mailed("roster_request_answered") == ["stranger@example.com"]
    assert to_answer not in answerer.get(reverse("account")).text
    seen_by_garage = AuditEntry.objects.filter(scope=garage.pk, action__startswith="roster")
    assert {each.actor for each in seen_by_garage} == {stranger}


def test_the_api_asks_too(garage, stranger, ada, as_owner):
    caller, players = Caller(stranger), f"leagues/{garage.pk}/players/"
    assert faults(caller.post(players, 409, player=ada.pk)) == [("agreement_needed", "player")]
    asked = caller.post(f"leagues/{garage.pk}/roster-requests/", 202, player=ada.pk)
    assert as_owner.column("roster-requests/?state=waiting", "league_name") == ["Garage"]
    as_owner.post(f"roster-requests/{asked['id']}/withdraw/", 403)
    assert as_owner.post(f"roster-requests/{asked['id']}/agree/", 200)["state"] == "agreed"
    assert "email" not in caller.post(players, 200, player=ada.pk)


def test_a_pub_or_an_organiser_of_both_need_not_ask(garage, other_league, outsider, owner, ada):
    assert roster.put_on_roster(other_league, ada, actor=outsider)
    assert roster.put_on_roster(garage, ada, actor=owner)


def test_making_her_organiser_one_of_yours_is_no_agreement(garage, stranger, owner, ada):
    add_organiser(garage, owner.email, actor=stranger)
    assert code_of(roster.put_on_roster, garage, ada, actor=stranger) == "agreement_needed"


def test_someone_already_on_a_roster_can_come_back_unasked(garage, stranger, ada):
    garage.roster.create(player=ada, active=False)
    assert roster.put_on_roster(garage, ada, actor=stranger)


def test_a_no_stands_until_the_player_changes_it(garage, stranger, owner, ada, herself):
    asked = ask_for_player(garage, ada, actor=stranger)
    answer_request(asked, agree=False, actor=herself)
    assert code_of(withdraw_request, asked, actor=stranger) == "already_answered"
    assert code_of(ask_for_player, garage, ada, actor=stranger) == "refused"
    with pytest.raises(PermissionDenied):
        answer_request(asked, agree=True, actor=owner)
    assert not garage.roster.exists()
    answer_request(asked, agree=True, actor=herself)
    assert code_of(answer_request, asked, agree=False, actor=owner) == "already_answered"
    assert garage.roster.get().player == ada


def test_a_withdrawn_request_cannot_be_agreed_and_mails_once(browse, garage, stranger, owner, ada):
    asked = withdraw_request(ask_for_player(garage, ada, actor=stranger), actor=stranger)
    late = browse(owner).post(
        reverse("answer-roster-request", args=[asked.pk]), {"agree": ""}, follow=True
    )
    assert notices_of(late)[0] == "error"
    assert RosterRequest.objects.get().state == "withdrawn"
    assert not garage.roster.exists()
    assert ask_for_player(garage, ada, actor=stranger).state == "waiting"
    assert mailed("roster_request") == ["owner@example.com"]


def test_requests_are_limited_by_the_day(garage, stranger, players, monkeypatch, clock):
    monkeypatch.setattr(roster_requests, "DAILY_LIMIT", 1)
    ask_for_player(garage, players[0], actor=stranger)
    assert code_of(ask_for_player, garage, players[1], actor=stranger) == "too_many_requests"
    clock("2027-01-07 09:00")
    assert ask_for_player(garage, players[1], actor=stranger).state == "waiting"


def test_a_request_blocks_no_merge_and_goes_with_an_erasure(garage, stranger, owner, players):
    kept, duplicate = players[:2]
    for player in (kept, duplicate):
        ask_for_player(garage, player, actor=stranger)
    merge = merges.merge_players(kept, duplicate, actor=owner).merge
    assert RosterRequest.objects.get().player == kept
    merges.undo_merge(merge, actor=owner)
    erase_player(kept, actor=owner)
    assert RosterRequest.objects.get().player == duplicate


def test_someone_who_hides_from_search_is_in_no_list_of_players(
    browse, season, players, ada, owner, other_league, outsider, as_visitor, as_owner
):
    send(season, players, owner)
    bram, roster_route = players[1], f"leagues/{season.league_id}/players/"

    def listed():
        rivals = reverse("rivals", args=[bram.pk])
        pages = [
            browse(outsider).get(reverse("roster", args=[other_league.pk]), {"q": "ada"}),
            browse().get(rivals, {"q": "ada"}),
            browse().get(rivals),
        ]
        routes = [f"{roster_route}?search=ada", "players/", f"players/{bram.pk}/against/"]
        texts = [page.text for page in pages] + [str(as_visitor.rows(each)) for each in routes]
        return [ada.name in text for text in texts]

    assert all(listed())
    roster.change_player(ada, actor=owner, searchable=False)
    assert not any(listed())
    assert ada.name in as_owner.column(roster_route, "name")


def test_an_organiser_cannot_rename_a_claimed_player(
    browse, league, ada, herself, owner, as_owner, as_office
):
    roster.change_player(ada, actor=herself, name="Ada Q")
    form = {"name": "Ada Quill", "phone": "0113 496 0000"}
    browse(owner).post(reverse("edit-player", args=[league.pk, ada.pk]), form)
    as_owner.patch(f"players/{ada.pk}/", 403, name="Ada Quill")
    as_owner.patch(f"players/{ada.pk}/", name="Ada Q")
    assert Player.objects.values_list("name", "phone").get(pk=ada.pk) == ("Ada Q", form["phone"])
    assert as_office.patch(f"players/{ada.pk}/", name="Ada")["name"] == "Ada"


def test_a_merge_is_no_way_to_rename_a_claimed_player(league, ada, herself, owner):
    [other] = add_players(league, owner, ["Adelaide Quill"])
    assert code_of(merges.merge_players, other, ada, actor=owner) == "claimed"
    assert merges.merge_players(ada, other, actor=owner).is_news
