"""Record a release's page addresses and the links that it sends, from its demo.

`freeze.py` runs this last, because it changes the demo's database.
"""

import html
import json
import re
from collections import Counter, deque
from pathlib import Path
from urllib.parse import urlsplit

import time_machine
from django.conf import settings
from django.test import Client, override_settings
from django.urls import URLResolver, get_resolver, resolve, reverse

from finals.access import offer_link
from finals.models import Offer
from leagues.checkin.models import Arrival
from leagues.clubs.access import link_path
from leagues.clubs.models import Member
from leagues.links import stand_in_path
from leagues.live.models import Tournament
from leagues.models import League, Player, StandIn
from leagues.player_links import claim_link, confirmation_link, unsubscribe_link
from pubpoker.accounts.invitations import invitation_link
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry

TEST_SECRET = "0123456789abcdef0123456789abcdef"
VISITS_PER_ROUTE = 3


def page_routes(patterns=None, prefix=""):
    """Every route outside the API. A parameter's name is no part of an address, so is left out."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<(\w+:)?\w+>", r"<\1>", str(each.pattern))
        if route.startswith("api/"):
            continue
        if isinstance(each, URLResolver):
            yield from page_routes(each.url_patterns, route)
        else:
            yield route


def crawl(client, starts):
    """One address that opens, for each route that is linked to from those pages or beyond."""
    queue, seen, visits, found = deque(starts), set(starts), Counter(), {}
    while queue:
        address = queue.popleft()
        route = resolve(urlsplit(address).path).route
        visits[route] += 1
        if visits[route] > VISITS_PER_ROUTE and address not in starts:
            continue
        response = client.get(address)
        if response.status_code != 200:
            continue
        found.setdefault(route, address)
        page = response.getvalue().decode(errors="replace")
        for link in map(html.unescape, re.findall(r'href="(/(?!static/|api/)[^"#]*)', page)):
            if link not in seen:
                seen.add(link)
                queue.append(link)
    return sorted(found.values())


def sent_links():
    """One link of each kind with words from its page, and the secrets that the demo lacked."""
    stored = []

    def store(row, **values):
        stored.append({"model": row._meta.label, "pk": row.pk, "values": values})
        type(row).objects.filter(pk=row.pk).update(**values)
        row.refresh_from_db()

    invited = User.objects.filter(is_head_office=False, last_login=None).earliest("pk")
    player = Player.objects.filter(account=None, merged_into=None, erased_on=None).earliest("pk")
    offer = Offer.objects.filter(state="open").latest("offered_at", "pk")
    member = Member.objects.exclude(link_salt="").earliest("pk")
    league = League.objects.filter(visibility="members").exclude(seasons=None).earliest("pk")
    season = league.seasons.latest("starts_on")
    tournament = Tournament.objects.get(published_at=None)
    stand_in = StandIn.objects.in_force().get()
    arrival = Arrival.objects.exclude(player=None).earliest("arrived_at", "pk")
    claiming = Player.objects.filter(account=None, merged_into=None, erased_on=None).latest("pk")
    store(player, claim_salt=TEST_SECRET)
    store(claiming, claim_salt=TEST_SECRET, claim_email="claiming@example.com")
    store(league, secret=TEST_SECRET)
    key = f"?key={league.calendar_key}"
    links = {
        "invitation": (invitation_link(invited), invited.email),
        "claim": (claim_link(player), player.name),
        "confirmation": (confirmation_link(claiming), claiming.name),
        "stand-in": (stand_in_path(stand_in), stand_in.league.name),
        "check-in": (arrival.check_in.get_absolute_url(), arrival.league.name),
        "arrival": (arrival.get_absolute_url(), arrival.player.name),
        "unsubscribe": (unsubscribe_link(player), "Results by e-mail"),
        "offer": (offer_link(offer), offer.player.name),
        "member": (link_path(member), member.entry.player.name),
        "secret link": (reverse("secret-link", args=[league.pk, league.secret]), league.name),
        "tv": (tournament.tv_path, tournament.season.league.name),
        "league calendar": (reverse("league-calendar", args=[league.pk]) + key, league.name),
        "season calendar": (reverse("season-calendar", args=[season.pk]) + key, league.name),
    }
    return stored, {kind: visit(link, shows) for kind, (link, shows) in links.items()}


def visit(link, shows):
    """Also records the page that the link leads to, and what the browser then holds."""
    client, address = Client(), urlsplit(link)._replace(scheme="", netloc="").geturl()
    response = client.get(address, follow=True)
    assert response.status_code == 200, address
    assert shows in html.unescape(response.text), address
    return {
        "address": address,
        "shows": shows,
        "leads_to": response.wsgi_request.get_full_path(),
        "session": dict(client.session),
        "cookies": {
            name: cookie.value
            for name, cookie in client.cookies.items()
            if name != settings.SESSION_COOKIE_NAME
        },
    }


@override_settings(ALLOWED_HOSTS=["testserver"])
def record(path):
    now = AuditEntry.objects.latest("at").at
    with time_machine.travel(now, tick=False):
        stored, links = sent_links()
        office = Client()
        office.force_login(User.objects.filter(is_head_office=True).earliest("pk"))
        leagues = [each.get_absolute_url() for each in League.objects.order_by("pk")]
        pages = crawl(office, ["/", *leagues])
    recorded = {
        "at": now.isoformat(),
        "secret_key": settings.SECRET_KEY,
        "stored": stored,
        "links": links,
        "pages": pages,
        "routes": sorted(page_routes()),
    }
    Path(path).write_text(json.dumps(recorded, indent=1) + "\n")
