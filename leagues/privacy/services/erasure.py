"""Erasing a player. Their placings stay under a blank name, so nobody else's points move."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import Q

from leagues import signals
from leagues.entry.services.uploads import forget_unfinished
from leagues.models import Announcement, League, Player, RosterEntry, Season
from leagues.privacy.services.claims import CLAIMED
from leagues.queries.names import people_of
from leagues.references import FREE_TEXT, PLAYER_REFERENCES, FreeText, Traces
from leagues.rules.mentions import Mentions
from leagues.rules.people import ERASED_NAME
from leagues.services.locking import lock, raise_revisions
from pubpoker.accounts.models import User
from pubpoker.accounts.services import close_account
from pubpoker.audit.models import AuditEntry
from pubpoker.audit.services import Action
from pubpoker.outbox.models import Mail

FLAGGED = Action("announcement.flagged", "erased a player whom “{announcement}” may name")
ERASED = Action("privacy.erased", "erased a player, who is now {player}")

PHONE_DIGITS = 6
"""With fewer, such as "0" or "none", it would be found all over."""


@transaction.atomic
def erase_player(player: Player, *, actor: User) -> None:
    """Those who were merged into them go too. It cannot be undone."""
    leagues = lock(League.objects.filter(roster__player=player))
    raise_revisions(Season.objects.filter(league__in=leagues))
    selves = lock(Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player), erased_on=None))
    if not selves:
        return
    claimants = _claimants(selves)
    traces = _traces(selves, leagues, claimants, actor)
    signals.erasing_player.send(Player, traces=traces)
    for each in selves:
        for reference in PLAYER_REFERENCES:
            reference.erase(reference.rows_of(each))
    for league, mentions in traces.by_league.items():
        forget_unfinished(league, mentions, traces.ids)
    for column in FREE_TEXT:
        column.erase(traces)
    scrub_audit_of(traces.ids, traces.own)
    flag_announcements(traces.own, actor=actor)
    RosterEntry.objects.filter(player=player).update(active=False)
    _blank(selves)
    addresses = {each.email.lower() for each in selves if each.email}
    addresses |= {each.email for each in claimants}
    for account in claimants:
        if not _has_other_uses(account):
            close_account(account)
    # An organiser who also played is still owed an organiser's mail.
    in_use = User.objects.filter(email__in=addresses).values_list("email", flat=True)
    for address in addresses - set(in_use):
        Mail.objects.filter(to__iexact=address).delete()
    Mail.objects.filter(context__player__in=traces.ids).delete()
    ERASED.record(actor, league=player.home_league, player=player)
    send = signals.eligibility_changed.send_robust
    transaction.on_commit(partial(send, Player, player_id=player.pk))


def flag_announcements(mentions: Mentions, *, actor: User) -> None:
    """For an erasure. Head office decides whether those that have the name meant that person."""
    for each in Announcement.objects.all():
        if mentions.found_in([each.subject, each.text]):
            FLAGGED.record(actor, announcement=each)


def scrub_audit_of(ids: Iterable[str], mentions: Mentions) -> None:
    """The reasons of entries that belong to no league, and are about those rows."""
    for pk in ids:
        FreeText(AuditEntry, "reason").scrub(mentions, Q(scope="", subjects__icontains=f'"{pk}"'))


def _claimants(selves: list[Player]) -> set[User]:
    """The account that holds the page, and any that handed it back and has no other use."""
    ids = [each.pk for each in selves]
    claims = AuditEntry.objects.filter(action=CLAIMED.key, subjects__player__1__in=ids)
    former = User.objects.filter(pk__in=claims.values("actor"))
    holders = {each.account for each in selves if each.account}
    return holders | {each for each in former if not _has_other_uses(each)}


def _traces(
    selves: list[Player], leagues: list[League], claimants: set[User], actor: User
) -> Traces:
    ids = [each.pk for each in selves]
    proved = frozenset(each.email for each in claimants)
    typed = {word for p in selves for word in (p.name, p.email, p.claim_email) if word}
    typed |= {each.phone for each in selves if sum(map(str.isdigit, each.phone)) >= PHONE_DIGITS}
    by_league = {}
    for league in leagues:
        people = people_of(league)
        aliases = {name for each in people if each.id in ids for name in each.aliases}
        others = {name for p in people if p.id not in ids for name in (p.name, *p.aliases)}
        by_league[league.pk] = Mentions(proved | typed | aliases, frozenset(others))
    # Head office's own words are changed only by head office. A lone "May" may well be a month.
    telling = {each for each in typed if actor.is_head_office and not each.isalpha()}
    return Traces(ids, by_league, own=Mentions(proved | typed), anywhere=Mentions(proved | telling))


def _blank(players: list[Player]) -> None:
    Player.objects.filter(pk__in=[each.pk for each in players]).update(
        name=ERASED_NAME,
        born_on=None,
        email="",
        phone="",
        searchable=False,
        wants_results=False,
        account=None,
        claim_salt="",
        claim_email="",
        erased_on=players[0].home_league.today,
    )


def _has_other_uses(account: User) -> bool:
    roles = Q(memberships__isnull=False) | Q(managing__isnull=False) | Q(players__isnull=False)
    powers = Q(is_head_office=True) | Q(may_start_leagues=True)
    return User.objects.filter(roles | powers, pk=account.pk).exists()
