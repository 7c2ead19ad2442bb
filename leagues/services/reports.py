"""Mistakes that players point out."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from leagues import access
from leagues.models import Game, Report, Season
from leagues.services.locking import lock, lock_season
from leagues.services.organisers import mail_organisers
from leagues.services.persistence import save_fields
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused

RESOLVED = Action("report.resolved", "dealt with a player's report about {league}")

TOO_MANY_REPORTS = "too_many_reports"
# A table of players on the pub's Wi-Fi is one address, and may all spot the same mistake.
PER_ADDRESS_AN_HOUR = 10
PER_SEASON_A_DAY = 30


@transaction.atomic
def report_mistake(
    season: Season, *, address: str, message: str, contact: str = "", game: Game | None = None
) -> Report:
    """`address` is the sender's network address. Only a keyed hash of it is kept."""
    season = lock_season(season.pk)
    if game and game.season_id != season.pk:
        raise Refused(Problem("invalid", "That game is not in this season.", "game"))
    now, message = timezone.now(), message.strip()
    sender = salted_hmac("report", address, algorithm="sha256").hexdigest()
    recent = Report.objects.filter(sender=sender, sent_at__gt=now - timedelta(hours=1))
    today = season.reports.filter(sent_at__gt=now - timedelta(days=1))
    if recent.count() >= PER_ADDRESS_AN_HOUR or today.count() >= PER_SEASON_A_DAY:
        detail = "A lot of reports have just been sent. Try later, or tell your organiser."
        raise Refused(Problem(TOO_MANY_REPORTS, detail))
    report = Report(season=season, game=game, sender=sender)
    save_fields(report, {"message": message, "contact": contact})
    # The mail holds none of the stranger's text, so the form cannot be used to send spam.
    mail_organisers(season.league, f"report:{report.pk}", "report", report.get_absolute_url())
    return report


@transaction.atomic
def resolve_reports(reports: Iterable[Report], *, actor: User) -> int:
    """A report may be about the organiser, so only whoever governs the league clears the board."""
    unnoted = Report.objects.filter(pk__in=[report.pk for report in reports], noted=False)
    changed = 0
    for report in lock(unnoted.select_related("season__league")):
        report.noted = access.power_over(report.league, actor).governs
        if report.resolved_at and not report.noted:
            continue
        if not report.resolved_at:
            report.resolved_at, report.resolved_by = timezone.now(), actor
        report.save(update_fields=["resolved_at", "resolved_by", "noted"])
        RESOLVED.record(actor, league=report.league)
        changed += 1
    return changed
