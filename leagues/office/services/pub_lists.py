"""Loading head office's sheet of pubs, and inviting its organisers when the time comes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Model, QuerySet

from leagues.models import Company, League, Membership, Region, Venue
from leagues.office.models import PubContact
from leagues.office.models.landlords import CONTACT_FIELDS, MAX_NOTES_LENGTH
from leagues.office.pub_sheets import ListedPub, PubList
from leagues.office.rules import pub_name_key
from leagues.office.services.places import change_venue, pub_key
from leagues.rules.places import read_position, tidy_postcode
from leagues.services.league_admin import new_pub_league
from leagues.services.locking import lock, lock_calendar
from leagues.services.organisers import invite_organiser
from leagues.services.persistence import check_field
from leagues.sheets.names import name_key
from leagues.sheets.words import quoted
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused, refuse_if

LOADED = Action("pub_list.loaded", "loaded a sheet of pubs, with {leagues} and {organisers}")
CONTACTS_LOADED = Action("pub_list.contacts", "loaded private contacts or notes for {count}")
INVITED = Action("pub_list.invited", "made {count} for organisers who were loaded from a sheet")


@dataclass
class Additions:
    """What a sheet has that the site lacks, as unsaved rows. Only blanks are filled in old ones."""

    regions: list[Region] = field(default_factory=list)
    venues: list[Venue] = field(default_factory=list)
    located: dict[Venue, dict[str, object]] = field(default_factory=dict)
    """The postcode or position that a pub which is already here gains."""
    contacts: dict[Venue, PubContact] = field(default_factory=dict)
    """The private contact of each pub that gains any of its details, or a note."""
    leagues: list[League] = field(default_factory=list)
    accounts: list[User] = field(default_factory=list)
    organisers: list[Membership] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.leagues or self.organisers or self.located or self.contacts)


def plan_pubs(pub_list: PubList) -> Additions:
    planner = _Planner(Additions(errors=list(pub_list.errors)))
    for listed in pub_list.pubs:
        try:
            _check(listed)
            planner.add(listed)
        except Refused as refused:
            planner.new.errors.append(Problem("invalid", f"{listed.where}: {refused}"))
    return planner.new


@transaction.atomic
def load_pubs(pub_list: PubList, *, actor: User) -> Additions:
    """All or nothing, and nobody is told. Loading the same sheet again adds nothing."""
    lock_calendar()
    new = plan_pubs(pub_list)
    refuse_if(new.errors)
    Region.objects.bulk_create(new.regions)
    Venue.objects.bulk_create(new.venues)
    for venue, fields in new.located.items():
        change_venue(venue, actor=actor, **fields)
    PubContact.objects.bulk_create(
        new.contacts.values(),
        update_conflicts=True,
        unique_fields=["venue"],
        update_fields=CONTACT_FIELDS,
    )
    League.objects.bulk_create(new.leagues)
    User.objects.bulk_create(new.accounts)
    Membership.objects.bulk_create(new.organisers)
    if new.leagues or new.organisers:
        leagues, organisers = len(new.leagues), len(new.organisers)
        LOADED.record(
            actor, leagues=counted(leagues, "league"), organisers=counted(organisers, "organiser")
        )
    if new.contacts:
        CONTACTS_LOADED.record(actor, count=counted(len(new.contacts), "pub"))
    return new


def held_invitations() -> QuerySet[Membership]:
    return Membership.objects.filter(invitation_held=True)


@transaction.atomic
def send_held_invitations(*, actor: User) -> int:
    """One to each person, however many leagues they have. Returns how many went."""
    held = lock(held_invitations().select_related("league", "user"))
    leagues: dict[User, list[League]] = {}
    for each in held:
        leagues.setdefault(each.user, []).append(each.league)
    for user, theirs in leagues.items():
        invite_organiser(user, theirs, actor=actor)
    Membership.objects.filter(pk__in=[each.pk for each in held]).update(invitation_held=False)
    if leagues:
        INVITED.record(actor, count=counted(len(leagues), "invitation"))
    return len(leagues)


def _check(listed: ListedPub) -> None:
    values: list[tuple[type[Model], str, str]] = [
        (Region, "name", listed.region),
        (Venue, "name", listed.pub),
        (Venue, "town", listed.town),
        (Venue, "address", listed.address),
        (Venue, "postcode", tidy_postcode(listed.postcode)),
        (League, "name", listed.league),
        *((User, "name", name) for name, _ in listed.organisers),
        *((User, "email", address) for _, address in listed.organisers),
        *((PubContact, column, value) for column, value in listed.contact.items()),
    ]
    for model, column, value in values:
        try:
            check_field(model, column, value)
        except Refused as refused:
            raise Refused(Problem("invalid", f"{quoted(value)}. {refused}")) from None


def _whereabouts(listed: ListedPub) -> dict[str, object]:
    """The postcode and position, as far as the sheet gives them."""
    fields: dict[str, object] = {}
    if listed.postcode:
        fields["postcode"] = tidy_postcode(listed.postcode)
    if listed.position:
        try:
            fields |= read_position(listed.position)._asdict()
        except ValueError as error:
            raise Refused(Problem("invalid", f"{quoted(listed.position)}. {error}")) from None
    return fields


def _is_elsewhere(listed: ListedPub, venue: Venue) -> bool:
    postcode = tidy_postcode(listed.postcode)
    if postcode and venue.postcode and postcode != venue.postcode:
        return True
    # A pub's address may end with its postcode.
    written = {name_key(listed.address), name_key(f"{listed.address}, {listed.postcode}")}
    return bool(listed.address and venue.address) and name_key(venue.address) not in written


def _lacked_by(contact: PubContact, given: Mapping[str, str]) -> dict[str, str]:
    """One person's number is never put beside another's name. A new note goes under the rest."""
    lacked = {}
    if not contact.name or name_key(given.get("name", contact.name)) == name_key(contact.name):
        lacked = {name: value for name, value in given.items() if not getattr(contact, name)}
    if (note := given.get("notes")) and name_key(note) not in name_key(contact.notes):
        lacked["notes"] = f"{contact.notes}\n{note}".strip()
    return lacked


class _Planner:
    """Finds each row's region, pub, league and people among what is here or is to be added."""

    def __init__(self, new: Additions) -> None:
        self.new = new
        self.regions = {name_key(each.name): each for each in Region.objects.all()}
        self.venues = {
            pub_key(each.name, each.town, each.region_id): each
            for each in Venue.objects.select_related("region")
        }
        self.company = Company.current()
        self.leagues = {
            (each.venue_id, pub_name_key(each.name)): each for each in League.objects.all()
        }
        self.contacts = PubContact.objects.in_bulk()
        self.accounts = {each.email: each for each in User.objects.all()}
        self.organising = set(Membership.objects.values_list("league", "user"))

    def add(self, listed: ListedPub) -> None:
        venue = self._venue(listed)
        league = self._league(listed, venue)
        if listed.contact:
            self._contact(venue, listed.contact)
        for user in self._accounts(listed.organisers):
            if (league.pk, user.pk) not in self.organising:
                self.organising.add((league.pk, user.pk))
                self.new.organisers.append(
                    Membership(league=league, user=user, invitation_held=True)
                )

    def _venue(self, listed: ListedPub) -> Venue:
        if (region := self.regions.get(name_key(listed.region))) is None:
            region = self.regions[name_key(listed.region)] = Region(name=listed.region)
            self.new.regions.append(region)
        place = pub_key(listed.pub, listed.town, region.pk)
        if (venue := self.venues.get(place)) is None:
            venue = Venue(name=listed.pub, town=listed.town, address=listed.address, region=region)
            self.venues[place] = venue
            self.new.venues.append(venue)
        elif venue.region != region:
            detail = f"{venue} is already in {venue.region}. Change its region on its own page."
            raise Refused(Problem("invalid", detail))
        elif _is_elsewhere(listed, venue):
            detail = f"{venue} already has another address. If they are two pubs, name them apart."
            raise Refused(Problem("invalid", detail))
        self._locate(venue, _whereabouts(listed))
        return venue

    def _locate(self, venue: Venue, fields: dict[str, object]) -> None:
        for name, value in fields.items():
            if getattr(venue, name) in ("", None):
                setattr(venue, name, value)
                if not venue._state.adding:
                    self.new.located.setdefault(venue, {})[name] = value

    def _contact(self, venue: Venue, given: Mapping[str, str]) -> None:
        contact = self.contacts.setdefault(venue.pk, PubContact(venue=venue))
        for name, value in _lacked_by(contact, given).items():
            setattr(contact, name, value)
            self.new.contacts[venue] = contact
        if len(contact.notes) > MAX_NOTES_LENGTH:
            detail = f"the notes on {venue} would pass {MAX_NOTES_LENGTH:,} characters."
            raise Refused(Problem("invalid", detail))

    def _league(self, listed: ListedPub, venue: Venue) -> League:
        key = (venue.pk, pub_name_key(listed.league))
        if (league := self.leagues.get(key)) is None:
            league = self.leagues[key] = new_pub_league(
                self.company,
                name=listed.league,
                venue=venue,
                plays_on=listed.night,
                starts_at=listed.start,
            )
            self.new.leagues.append(league)
        elif len({league.plays_on, listed.night} - {None}) > 1:
            detail = f"{league} plays on another night. Name this league, such as “{venue.name} B”."
            raise Refused(Problem("invalid", detail))
        return league

    def _accounts(self, people: Iterable[tuple[str, str]]) -> Iterable[User]:
        for name, address in people:
            if address not in self.accounts:
                self.accounts[address] = User(
                    email=address, name=name, password=make_password(None)
                )
                self.new.accounts.append(self.accounts[address])
            yield self.accounts[address]
