"""Every list in every route is measured before anything in it is looked at."""

import pytest

from tests.api import JSON, faults, openapi, operation
from tests.inventory import for_each_inventory

pytestmark = [for_each_inventory("ROUTES"), pytest.mark.sweep]

TOO_MANY = 20_000


def with_a_long_list(schema):
    """For each list or open object that the schema allows, a value with that one far too long."""
    if "$ref" in schema:
        schema = openapi()["components"]["schemas"][schema["$ref"].split("/")[-1]]
    for each in (*schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from with_a_long_list(each)
    for name, part in schema.get("properties", {}).items():
        yield from (([name, *at], {name: value}) for at, value in with_a_long_list(part))
    if "items" in schema:
        yield [], [None] * TOO_MANY
        yield from ((["0", *at], [value]) for at, value in with_a_long_list(schema["items"]))
    if "additionalProperties" in schema:
        yield [], dict.fromkeys(range(TOO_MANY))


def test_a_long_list_is_refused_for_its_length_and_for_nothing_in_it(
    subtests, requests, as_office, as_owner
):
    for route, method, path, sound in requests:
        with subtests.test(route.line):
            described = (operation(method, path) or {}).get("requestBody")
            if not described or sound is None:
                continue
            caller = as_office if route.answers[0] not in (403, 404) else as_owner
            for at, body in with_a_long_list(described["content"][JSON]["schema"]):
                reply = caller.try_out(method, path, sound | body)
                if reply.status_code != 403 or at[0] != "override":
                    assert faults(reply.json()) == [("max_length", ".".join(at))], route.line
