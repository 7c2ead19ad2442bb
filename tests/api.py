"""A client that holds every reply to what the OpenAPI document says of it."""

import json
import re
from functools import cache

from django.db import transaction
from django.test import Client
from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator, FormatChecker
from knox.models import AuthToken

ROOT = "/api/v1/"
JSON = "application/json"


@cache
def openapi():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def operation(method, path):
    """None for a route or method that does not exist."""
    return openapi()["paths"].get(_template(path.partition("?")[0]), {}).get(method.lower())


class Caller:
    def __init__(self, user=None, **headers):
        self.token = AuthToken.objects.create(user)[1] if user else None
        if user:
            headers["Authorization"] = f"Token {self.token}"
        self.client = Client(headers=headers)

    def send(self, method, path, body=None):
        """`body` goes as it is if it is bytes, and otherwise as JSON."""
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body, default=str)
        return _checked(method, path, self.client.generic(method, ROOT + path, body, JSON))

    def try_out(self, method, path, body=None):
        """As `send`, but whatever it changes is taken back."""
        with transaction.atomic():
            response = self.send(method, path, body)
            transaction.set_rollback(True)
        return response

    def upload(self, path, **fields):
        return _checked("POST", path, self.client.post(ROOT + path, fields))

    def get(self, path, expect=200):
        return _body(self.send("GET", path), expect)

    def rows(self, path):
        page = self.get(path)
        assert page["next"] is None
        return page["results"]

    def column(self, path, name):
        return [row[name] for row in self.rows(path)]

    def post(self, path, expect=201, **body):
        return _body(self.send("POST", path, body), expect)

    def put(self, path, expect=200, **body):
        return _body(self.send("PUT", path, body), expect)

    def patch(self, path, expect=200, **body):
        return _body(self.send("PATCH", path, body), expect)

    def delete(self, path, expect=204):
        return _body(self.send("DELETE", path), expect)


def faults(reply):
    return [(error["code"], error["attr"]) for error in reply["errors"]]


def placings(players):
    return [{"player": player.pk if player else None} for player in players]


def setting_aside(*codes):
    return {"codes": codes, "reason": "The pub was flooded"}


def _body(response, expect):
    assert response.status_code == expect, response.content
    return response.json() if response.content else None


@cache
def _template(path):
    route = resolve(ROOT + path).route
    return "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route).replace("{pk}", "{id}")


@cache
def _check_against(schema, content):
    """Thousands of refusals are the same few bodies, and each need only be checked once."""
    whole = {**json.loads(schema), "components": openapi()["components"]}
    Draft202012Validator(whole, format_checker=FormatChecker()).validate(json.loads(content))


def _checked(method, path, response):
    if described := operation(method, path):
        documented = described["responses"][str(response.status_code)]
        assert ("content" in documented) == bool(response.content)
        if response.content:
            assert response["Content-Type"].partition(";")[0] in documented["content"]
        if response.get("Content-Type") == JSON and response.content:
            _check_against(json.dumps(documented["content"][JSON]["schema"]), response.content)
    return response
