"""Results that are not in once their week has ended, and who has been chased for them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Min, QuerySet
from django.utils import timezone

from leagues.models import Company, League, Membership, Week
from leagues.office.rules import may_chase
from leagues.rules.weeks import WEEK, monday_of
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.audit.services import Action

CHASED = Action("results.chased", "chased {user} for the missing results of {league}")
"""The audit trail is the only record of a chase."""
LONGEST_REMEMBERED = 12 * WEEK


@dataclass(frozen=True)
class Chaseable:
    """An organiser who owes a result."""

    user: User
    invited: bool
    chased_at: datetime | None
    chased_by: User | None
    can_chase: bool


@dataclass(frozen=True)
class MissingResults:
    league: League
    weeks: list[Week]
    """The earliest first."""
    organisers: list[Chaseable]

    @property
    def can_chase(self) -> bool:
        return any(each.can_chase for each in self.organisers)

    @property
    def has_nobody_to_mail(self) -> bool:
        return not any(each.invited for each in self.organisers)


def leagues_missing_results(leagues: QuerySet[League]) -> QuerySet[League]:
    """The longest owed first."""
    weeks = _missing_weeks(Company.current())
    owing = leagues.filter(status=League.Status.ACTIVE, seasons__weeks__in=weeks.values("pk"))
    owing = owing.annotate(since=Min("seasons__weeks__starts_on"))
    return owing.select_related("venue__region").order_by("since", "name", "pk")


def missing_results(leagues: Iterable[League]) -> list[MissingResults]:
    """What each owes, in four queries. One that owes nothing is left out."""
    by_id, company = {each.pk: each for each in leagues}, Company.current()
    weeks: defaultdict[str, list[Week]] = defaultdict(list)
    owed = _missing_weeks(company).filter(season__league__in=by_id)
    for week in owed.select_related("season__league"):
        weeks[week.season.league_id].append(week)
    chases = _latest_chases(list(weeks))
    members = Membership.objects.filter(league__in=list(weeks), role=Membership.Role.ORGANISER)
    organisers = defaultdict(list)
    for each in members.select_related("user").order_by("user__email"):
        chase = chases.get((each.league_id, each.user_id))
        organisers[each.league_id].append(_chaseable(each, weeks[each.league_id], chase, company))
    return [
        MissingResults(league, weeks[pk], organisers[pk])
        for pk, league in by_id.items()
        if pk in weeks
    ]


def _missing_weeks(company: Company) -> QuerySet[Week]:
    """A week whose organiser has asked for more time is not missing, as they have answered."""
    return Week.objects.running_out().filter(
        season__round__isnull=False,
        starts_on__lt=monday_of(company.today),
        deadline__gt=timezone.now(),
    )


def _latest_chases(leagues: list[str]) -> dict[tuple[str, str], AuditEntry]:
    entries = AuditEntry.objects.filter(
        scope__in=leagues, action=CHASED.key, at__gt=timezone.now() - LONGEST_REMEMBERED
    )
    earliest_first = entries.select_related("actor").order_by("at", "pk")
    return {(each.scope, each.subjects["user"][1]): each for each in earliest_first}


def _chaseable(
    member: Membership, weeks: list[Week], chase: AuditEntry | None, company: Company
) -> Chaseable:
    chased_on = timezone.localdate(chase.at, company.zone) if chase else None
    if chased_on and chased_on < _missing_from(weeks[0]):
        chase = chased_on = None  # It was for results that have since come in.
    is_due = may_chase(chased_on, missing_from=_missing_from(weeks[-1]), today=company.today)
    return Chaseable(
        member.user,
        invited=not member.invitation_held,
        chased_at=chase.at if chase else None,
        chased_by=chase.actor if chase else None,
        can_chase=is_due and not member.invitation_held,
    )


def _missing_from(week: Week) -> date:
    return week.monday + WEEK
