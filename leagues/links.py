"""The links that open a members league, and the session's record of those that were opened."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from leagues import signals
from leagues.models import League
from pubpoker.accounts.models import User

Handler = Callable[[HttpRequest], HttpResponse]


class LinkKind(StrEnum):
    """Each value is a session key, which holds a token for each league's id."""

    SECRET = "secret_links"  # noqa: S105
    PERSONAL = "personal_links"


class Visitor(AnonymousUser):
    """Someone on a page who is not signed in."""

    opened_links: Mapping[str, Mapping[str, str]] = {}


def opened_links_middleware(get_response: Handler) -> Handler:
    """Sets `request.user.opened_links` from the session, when the user is first needed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        def with_links() -> User | Visitor:
            user = auth.get_user(request)
            reader = user if isinstance(user, User) else Visitor()
            reader.opened_links = {kind: request.session.get(kind, {}) for kind in LinkKind}
            return reader

        request.user = SimpleLazyObject(with_links)  # type: ignore[assignment]
        return get_response(request)

    return middleware


def remember(request: HttpRequest, kind: LinkKind, league_id: str, token: str) -> None:
    """Opening the same link again writes nothing, so it waits for no writer."""
    if (tokens := request.session.get(kind, {})).get(league_id) != token:
        if kind == LinkKind.PERSONAL:  # It is a kind of sign-in.
            request.session.cycle_key()
        request.session[kind] = {**tokens, league_id: token}


def forget(request: HttpRequest, kind: LinkKind, league_id: str) -> None:
    if league_id in (tokens := request.session.get(kind, {})):
        request.session[kind] = {pk: token for pk, token in tokens.items() if pk != league_id}


def opened_by(reader: User | AnonymousUser, kind: LinkKind) -> Mapping[str, str]:
    """Tokens by league id. They may have been revoked since they were opened."""
    return reader.opened_links.get(kind, {}) if isinstance(reader, User | Visitor) else {}


def has_valid_link(league: League, reader: User | AnonymousUser) -> bool:
    if is_secret(opened_by(reader, LinkKind.SECRET).get(league.pk, ""), league):
        return True
    token = opened_by(reader, LinkKind.PERSONAL).get(league.pk)
    return bool(token) and any(signals.link_checks.collect(token=token, league=league))


def secret_path(league: League) -> str:
    """Empty if it has no secret link. Show it only to someone who governs the league."""
    return reverse("secret-link", args=[league.pk, league.secret]) if league.secret else ""


def is_secret(given: str, league: League) -> bool:
    return bool(league.secret) and constant_time_compare(given, league.secret)


def is_calendar_key(given: str, league: League) -> bool:
    return constant_time_compare(given, league.calendar_key)
