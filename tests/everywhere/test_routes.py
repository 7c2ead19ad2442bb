"""Every API route, as every kind of caller. A new one fails here until an inventory lists it."""

from collections import defaultdict

import pytest
from django.urls import URLResolver, get_resolver, resolve

from leagues.models import League
from tests.api import ROOT, setting_aside
from tests.inventory import for_each_inventory, inventories

pytestmark = pytest.mark.sweep


def served(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from served(pattern.url_patterns)
        elif pattern.name:
            view = pattern.callback
            methods = getattr(view, "actions", None) or filter(
                lambda method, view=view: hasattr(view.cls, method), view.cls.http_method_names
            )
            yield from ((pattern.name, each.upper()) for each in {*methods} - {"head", "options"})


def test_every_route_and_method_has_an_expectation():
    _, api = get_resolver().namespace_dict["api"]
    requests = [
        route.request(defaultdict(lambda: "id"))
        for inventory in inventories("ROUTES")
        for route in inventory.ROUTES
    ]
    expected = [
        (resolve(ROOT + path.partition("?")[0]).url_name, method) for method, path, _ in requests
    ]
    assert sorted(expected) == sorted(served(api.url_patterns))


@for_each_inventory("ROUTES")
def test_each_kind_of_caller_gets_the_answer_that_their_power_earns(
    requests, as_office, as_owner, as_outsider, as_visitor
):
    callers = (as_office, as_owner, as_outsider, as_visitor)
    answers = {
        route.line: tuple(each.try_out(*request).status_code for each in callers)
        for route, *request in requests
    }
    assert answers == {route.line: route.answers for route, *_ in requests}


@for_each_inventory("ROUTES")
def test_an_override_from_someone_who_may_not_is_refused_before_any_other_fault(
    subtests, requests, as_owner
):
    for route, method, path, body in requests:
        if method == "GET" or "{club" in route.line:  # Ids named so are of a club that they govern.
            continue
        with subtests.test(route.line):
            for sent in (
                {**(body or {}), "override": setting_aside("deadline_passed")},
                {"override": "please"},
            ):
                assert as_owner.try_out(method, path, sent).status_code == 403, route


@for_each_inventory("ROUTES")
def test_a_visitor_learns_nothing_under_a_members_league(subtests, requests, as_visitor):
    League.objects.update(visibility="members")
    for route, *request in requests:
        if route.line.split()[1].startswith(("leagues/{", "seasons/{", "games/{", "nights/{")):
            with subtests.test(route.line):
                assert as_visitor.try_out(*request).status_code in (401, 404), route
