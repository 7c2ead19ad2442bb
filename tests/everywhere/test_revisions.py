"""Whatever changes a cached page, for any reader, must change its cache key."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.urls import reverse

from leagues.models import League, Player, Season
from leagues.queries.cache_keys import player_cache_key, season_cache_key, site_cache_key
from pubpoker.accounts.models import User
from tests.inventory import for_each_inventory

pytestmark = pytest.mark.sweep

SEASONS_READ = {"visitor": 2, "owner": 1, "office": 1}
LISTS = ("search", "champions", "national-table", "championships")
TOKENS = re.compile(r'name="(csrfmiddlewaretoken|form_key)" value="[^"]+"')


def cached_pages(who):
    """Each one's address, the function for its key, and that function's arguments."""
    seasons = Season.objects.filter(standings__isnull=False).distinct()
    for season in seasons.order_by("starts_on", "league__name")[: SEASONS_READ[who]]:
        yield season.get_absolute_url(), season_cache_key, [season.pk]
    ranked = Player.objects.filter(standings__isnull=False).order_by("name", "home_league__name")
    for player in ranked[:1]:
        yield player.get_absolute_url(), player_cache_key, [player.pk]
    for name in ("whats-on", *(LISTS if who == "visitor" else ())):
        yield reverse(name), site_cache_key, []


class Copy:
    """One reader's page, as it was before any write."""

    def __init__(self, client, user, address, key_of, arguments):
        self.client, self.user, self.address = client, user, address
        self.key_of, self.arguments = key_of, arguments
        self.kept_key, self.kept_page = self.key(), self.page()

    def key(self):
        reader = User.objects.get(pk=self.user.pk) if self.user else AnonymousUser()
        return self.key_of(reader, *self.arguments)

    def page(self):
        """Without what is added after the cache."""
        return TOKENS.sub("", self.client.get(self.address).text).replace(" data-mine", "")

    def is_stale(self):
        is_signed_in = not self.user or self.user.sessions.exists()
        return is_signed_in and self.key() == self.kept_key and self.page() != self.kept_page


@for_each_inventory("ROUTES")
def test_no_write_leaves_a_kept_page_stale(requests, as_office, as_owner, people, browse):
    League.objects.update(visibility="public")
    copies = [
        Copy(browse(people[who]), people[who], *page)
        for who in SEASONS_READ
        for page in cached_pages(who)
    ]
    stale = []
    for route, method, path, body in requests:
        if method != "GET":
            with transaction.atomic():
                (as_office if route.answers[0] < 300 else as_owner).send(method, path, body)
                stale += [(route.line, it.user, it.address) for it in copies if it.is_stale()]
                transaction.set_rollback(True)
    assert stale == []
