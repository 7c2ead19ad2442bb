"""Erasing a player. Their placings stay under a blank name, so nobody else's points move."""

from functools import partial

from django.db import transaction
from django.db.models import Q

from leagues.handlers import FREE_TEXT, ON_SANCTION, PLAYER_REFERENCES
from leagues.models import Alias, League, Player, RosterEntry, Season
from leagues.rules.people import ERASED_NAME
from leagues.services.locking import lock, raise_revisions
from leagues.services.uploads import forget_unfinished
from pubpoker.accounts.models import User
from pubpoker.accounts.services import close_account
from pubpoker.audit.services import Action
from pubpoker.outbox.models import Mail

ERASED = Action("privacy.erased", "erased a player, who is now {player}")


@transaction.atomic
def erase_player(player: Player, *, actor: User) -> None:
    """Those who were merged into them go too. It cannot be undone."""
    leagues = [each.pk for each in lock(League.objects.filter(roster__player=player))]
    raise_revisions(Season.objects.filter(league__in=leagues))
    selves = lock(Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player), erased_on=None))
    if not selves:
        return
    addresses = {each.email.lower() for each in selves} - {""}
    words = {
        *Alias.objects.filter(entry__player=player).values_list("name", flat=True),
        *(detail for each in selves for detail in (each.name, each.email, each.phone) if detail),
    }
    for each in selves:
        for reference in PLAYER_REFERENCES:
            reference.erase(reference.rows_of(each))
    forget_unfinished(leagues)
    for column in FREE_TEXT:
        column.scrub(words, leagues)
    RosterEntry.objects.filter(player=player).update(active=False)
    _blank(selves)
    for account in {each.account for each in selves if each.account}:
        if not _has_other_uses(account):
            addresses.add(account.email)
            close_account(account)
    # An organiser who also played is still owed an organiser's mail.
    in_use = User.objects.filter(email__in=addresses).values_list("email", flat=True)
    for address in addresses - set(in_use):
        Mail.objects.filter(to__iexact=address).delete()
    Mail.objects.filter(context__player__in=[each.pk for each in selves]).delete()
    ERASED.record(actor, league=player.home_league, player=player)
    for handler in ON_SANCTION:
        transaction.on_commit(partial(handler, player.pk), robust=True)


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
    uses = Q(memberships__isnull=False) | Q(players__isnull=False) | Q(is_head_office=True)
    return User.objects.filter(uses | Q(may_start_leagues=True), pk=account.pk).exists()
