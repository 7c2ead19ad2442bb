"""The conventions that hold on every route."""

import io

import pytest
from django.core.management import call_command

from pubpoker.accounts.models import User
from pubpoker.api.errors import problem_response
from pubpoker.shared.problems import Problem
from tests.api import ROOT, Caller, faults

BAD = Problem("invalid", "No.")
TAKEN = Problem("week_taken", "No.", conflict=True)
STALE = Problem("stale_version", "No.", conflict=True)


@pytest.fixture
def as_office(office):
    return Caller(office)


def test_the_schema_is_valid_and_generates_without_a_warning():
    printed = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=printed)
    assert "/api/v1/seasons/{id}/games/:" in printed.getvalue()


def test_the_schema_is_served_as_json_to_anyone(db):
    assert Caller().get("schema/")["info"]["title"] == "Pub Poker"


@pytest.mark.parametrize(
    ("problems", "status"),
    [((BAD,), 400), ((TAKEN,), 409), ((BAD, TAKEN), 400), ((BAD, STALE), 409)],
)
def test_a_refusal_is_409_only_when_mending_the_input_would_not_help(problems, status):
    assert problem_response(*problems).status_code == status


@pytest.mark.parametrize("header", ["Token wrong", "Token", "Token a b", "Token \xff\xfe"])
def test_a_bad_token_is_401_even_on_a_public_route(header, db):
    reply = Caller(Authorization=header).get("regions/", 401)
    assert faults(reply) == [("authentication_failed", None)]


def test_a_browsers_session_is_not_a_token(office, client):
    client.force_login(office)
    assert client.get(f"{ROOT}account/").status_code == 401


def test_a_wrong_address_method_or_type_is_answered_in_json(as_office):
    assert faults(as_office.post("regions", 404, name="West")) == [("not_found", None)]
    assert faults(as_office.put("regions/", 405)) == [("method_not_allowed", None)]
    form = as_office.upload("regions/", name="West")
    assert (form.status_code, faults(form.json())) == (415, [("unsupported_media_type", None)])


def test_following_next_gives_every_row_once_and_no_page_passes_the_cap(as_office):
    emails = [f"{number:04}@example.com" for number in range(1001)]
    User.objects.bulk_create(User(email=each, is_head_office=True) for each in emails)
    assert len(as_office.get("staff/")["results"]) == 200
    first = as_office.get("staff/?limit=5000")
    rest = as_office.rows(first["next"].removeprefix(f"http://testserver{ROOT}"))
    assert (len(first["results"]), len(rest)) == (1000, 2)
    assert [row["email"] for row in first["results"] + rest] == [*emails, "office@example.com"]


def test_an_account_changes_its_name_but_not_its_address_or_its_power(owner):
    caller = Caller(owner)
    caller.patch("account/", name="Sam", email="x@example.com", is_head_office=True)
    powers = {"is_head_office": False, "may_start_leagues": True}
    assert caller.get("account/") == {"id": owner.pk, "email": owner.email, "name": "Sam", **powers}


def test_staff_come_and_go_but_the_last_one_stays(as_office, office):
    added = as_office.post("staff/", email="Pat@example.com")
    assert as_office.post("staff/", 200, email="PAT@example.com") == added
    as_office.delete(f"staff/{added['id']}/")
    assert faults(as_office.delete(f"staff/{office.pk}/", 409)) == [("last_of_staff", None)]
