"""Whatever is sent, the answer is one that the schema describes, and so never a 500."""

import pytest

from tests.api import JSON, openapi, operation, setting_aside
from tests.inventory import for_each_inventory

pytestmark = [for_each_inventory("ROUTES"), pytest.mark.sweep]

NOT_OBJECTS = [b"[]", b"null", b"7", b'"text"', b"{", b'{"a": NaN}', b'{"a": "\xff"}']
NOT_OBJECTS += [b'{"name": "\\ud800"}', b'{"a": 1e999}', b'{"a":' + b"[" * 100_000]
ODD_VALUES = [None, True, -1, 10**30, 1e300, "", "a\0b", "x" * 2000, [], [None], {"a": 1}]
ODD_VALUES += ["0001-01-01", "9999-12-27", "9999-12-31"]
ODD_QUERIES = ["", "-1", "9" * 30, "%00", "%ED%A0%80", "%25_\\", "x" * 2000]


@pytest.fixture
def caller_for(as_office, as_owner):
    return lambda route: as_office if route.answers[0] not in (403, 404) else as_owner


def with_bodies(requests):
    return [each for each in requests if each[0].body is not None]


def field_names(method, path):
    name = operation(method, path)["requestBody"]["content"][JSON]["schema"]["$ref"].split("/")[-1]
    return openapi()["components"]["schemas"][name]["properties"]


def spoilt(value, odd):
    """Copies of `value`, each with `odd` in place of the whole or of one part."""
    yield odd
    if isinstance(value, dict):
        for name, part in value.items():
            yield from ({**value, name: each} for each in spoilt(part, odd))
    elif isinstance(value, list | tuple):
        yield from ([each, *value[1:]] for each in spoilt(value[0], odd))


def test_a_body_that_is_not_one_json_object_is_a_parse_error(subtests, requests, caller_for):
    for route, method, path, _ in with_bodies(requests):
        with subtests.test(route.line):
            for body in NOT_OBJECTS:
                reply = caller_for(route).try_out(method, path, body)
                assert (reply.status_code, reply.json()["errors"][0]["code"]) == (
                    400,
                    "parse_error",
                )


def spoilt_bodies(method, path, body):
    for name in field_names(method, path):
        sound = body.get(name, setting_aside("history") if name == "override" else None)
        for odd in ODD_VALUES:
            yield from ((odd, {**body, name: value}) for value in spoilt(sound, odd))


def test_an_odd_value_in_any_field_gets_a_described_answer(subtests, requests, caller_for):
    for route, method, path, sound in with_bodies(requests):
        with subtests.test(route.line):
            for odd, body in spoilt_bodies(method, path, sound):
                status = caller_for(route).try_out(method, path, body).status_code
                assert status < 500, (route.line, body)
                # PostgreSQL would fail on a NUL that SQLite stores without complaint.
                assert odd != "a\0b" or status in (400, 403), (route.line, body)


def test_an_odd_value_in_any_filter_gets_a_described_answer(subtests, requests, caller_for):
    for route, method, path, body in requests:
        with subtests.test(route.line):
            described = (operation(method, path) or {}).get("parameters", ())
            for name in [each["name"] for each in described if each["in"] == "query"]:
                for odd in ODD_QUERIES:
                    address = f"{path}{'&' if '?' in path else '?'}{name}={odd}"
                    status = caller_for(route).try_out(method, address, body).status_code
                    assert status in (200, 400), (route.line, name, odd)
