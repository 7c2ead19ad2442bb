"""Adding and changing regions and venues, and telling when two pubs are one."""

from typing import Any

from django.db import transaction

from leagues.models import League, Region, Season, Venue
from leagues.office.rules import pub_name_key
from leagues.rules.places import tidy_postcode
from leagues.services.league_admin import LEAGUE_CHANGED, change_league
from leagues.services.locking import lock, lock_one, raise_revisions
from leagues.services.persistence import save_fields
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.pictures.cleaning import CleanPicture
from pubpoker.pictures.services import replace_picture
from pubpoker.shared.folding import fold
from pubpoker.shared.problems import Problem, Refused
from pubpoker.shared.search import words_in

REGION_ADDED = Action("region.added", "added the region {region}")
REGION_CHANGED = Action("region.changed", "renamed the region {region}")
VENUE_ADDED = Action("venue.added", "added the venue {venue}")
VENUE_CHANGED = Action("venue.changed", "changed the venue {venue}: {fields}")


@transaction.atomic
def add_region(*, actor: User, name: str) -> Region:
    region = Region()
    save_fields(region, {"name": name})
    REGION_ADDED.record(actor, region=region)
    return region


@transaction.atomic
def change_region(region: Region, *, actor: User, **fields: Any) -> Region:
    region = lock_one(Region.objects.all(), region.pk)
    if save_fields(region, fields):
        raise_revisions(region.seasons.all())
        REGION_CHANGED.record(actor, region=region)
    return region


@transaction.atomic
def add_venue(*, actor: User, name: str, region: Region, **fields: Any) -> Venue:
    venue = Venue()
    _save_venue(venue, {"name": name, "region": region, **fields})
    VENUE_ADDED.record(actor, venue=venue)
    return venue


@transaction.atomic
def change_venue(venue: Venue, *, actor: User, **fields: Any) -> Venue:
    """Leagues named after the pub take its new name, and from their next season its new region."""
    venue = lock_one(Venue.objects.all(), venue.pk)
    old_name = venue.name
    if changed := _save_venue(venue, fields):
        VENUE_CHANGED.record(actor, venue=venue, fields=changed)
        if venue.name != old_name:
            for league in lock(venue.leagues.all()):
                if save_fields(league, {"name": league_renamed(league.name, old_name, venue.name)}):
                    LEAGUE_CHANGED.record(actor, league=league, fields="name")
        raise_revisions(Season.objects.filter(league__venue=venue))
    return venue


@transaction.atomic
def set_when_and_where(league: League, *, actor: User, **fields: Any) -> League:
    """What a host may change: the usual night and start, and how to find the pub."""
    usual = {name: fields.pop(name) for name in ("plays_on", "starts_at") if name in fields}
    if fields:
        if league.venue is None:
            detail = "This league has no pub to give an address."
            raise Refused(Problem("invalid", detail, next(iter(fields))))
        change_venue(league.venue, actor=actor, **fields)
    return change_league(league, actor=actor, **usual)


@transaction.atomic
def set_venue_picture(venue: Venue, *, actor: User, picture: CleanPicture | None = None) -> Venue:
    """With no picture, the one that it has is removed."""
    venue = lock_one(Venue.objects.all(), venue.pk)
    if replace_picture(venue, "picture", picture):
        VENUE_CHANGED.record(actor, venue=venue, fields="picture")
        raise_revisions(Season.objects.filter(league__venue=venue))
    return venue


def _save_venue(venue: Venue, fields: dict[str, Any]) -> str:
    if "postcode" in fields:
        fields = fields | {"postcode": tidy_postcode(fields["postcode"])}
    changed = save_fields(venue, fields)
    if (venue.latitude is None) != (venue.longitude is None):
        lacking = "latitude" if venue.latitude is None else "longitude"
        raise Refused(Problem("invalid", "Give a latitude and a longitude, or neither.", lacking))
    return changed


def duplicate_warnings(venue: Venue) -> list[Problem]:
    """One for each other pub of its name in its town. The venue need not be saved."""
    key = pub_key(venue.name, venue.town, venue.region_id)
    others = Venue.objects.filter(words_in(pub_name_key(venue.name), "name")).exclude(pk=venue.pk)
    return [
        Problem("duplicate_venue", f"{each.name} ({each.location}) is already here.", "name")
        for each in others.select_related("region")
        if pub_key(each.name, each.town, each.region_id) == key
    ]


def pub_key(name: str, town: str, region: str) -> tuple[str, str]:
    """With no town, only the id of its region tells one Red Lion from another."""
    return pub_name_key(name), fold(town) or region


def league_renamed(league: str, old_pub: str, new_pub: str) -> str:
    """A league that is named after its pub follows it: "Crown B" becomes "Swan B"."""
    words = league.split()
    for length in range(len(words), 0, -1):
        if pub_name_key(" ".join(words[:length])) == pub_name_key(old_pub):
            return " ".join([new_pub, *words[length:]])
    return league
