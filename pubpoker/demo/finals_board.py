"""What the regionals under way have put on head office's board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.utils import timezone

from finals.models import Final, Offer, Qualification
from finals.queries.reviews import changed_tables
from finals.rules.offers import OfferState
from finals.services import answers, planning
from leagues.models import Placing, Round
from leagues.rules.games import Entry
from leagues.rules.weeks import DAY
from leagues.services.corrections import correct_game
from pubpoker.accounts.models import User
from pubpoker.accounts.services import update_account
from pubpoker.demo.accounts import DOMAIN
from pubpoker.demo.clock import at
from pubpoker.demo.nights import Pub
from pubpoker.demo.pubs import FROM_THE_OLD_RECORDS
from pubpoker.shared.dry_run import dry_run


def make_up(round_: Round, office: User, pubs: Sequence[Pub]) -> None:
    to_come = round_.finals.filter(version=0)
    with at(timezone.localdate() - 2 * DAY, 18):
        manager, _ = planning.add_manager(to_come[0], f"manager@{DOMAIN}", actor=office)
        update_account(manager.user, name="Noor Haddad")
        unanswered = Offer.objects.filter(league=pubs[0].league, state=OfferState.OPEN)
        offer = unanswered.filter(final__in=to_come).order_by("player__name")[0]
        answers.accept_offer(offer, actor=pubs[0].organiser)
    awarded = Qualification.objects.filter(regional__in=to_come).order_by("season__league__name")
    with at(timezone.localdate() - DAY, 11):
        for each in awarded.exclude(season__league__in=[pub.league for pub in pubs[:2]]):
            if dry_run(partial(_credit_the_reserve, each, office)):
                _credit_the_reserve(each, office)
                break


def _credit_the_reserve(awarded: Qualification, office: User) -> bool:
    """The last qualifier's best night was really the next player's. True if a seat would move."""
    holders = Offer.objects.holding().filter(seat__qualification=awarded).values("player")
    table = awarded.season.standings.order_by("rank", "player__name")
    last = table.filter(player__in=holders).reverse()[0]
    reserve = table.filter(rank__gt=last.rank)[0]
    nights = Placing.objects.filter(game__season=awarded.season, entry__player=last.player_id)
    game = nights.order_by("place", "game__played_on")[0].game
    swap: dict[str | None, str] = {
        last.player_id: reserve.player_id,
        reserve.player_id: last.player_id,
    }
    finishes = [
        replace(each, player=swap.get(each.player, each.player)) for each in game.result.finishes
    ]
    correct_game(
        game,
        Entry(replace(game.result, finishes=tuple(finishes))),
        actor=office,
        version=game.version,
        reason="Two names were mixed up on the old spreadsheet.",
        override=FROM_THE_OLD_RECORDS,
    )
    changed = changed_tables(Final.objects.filter(pk=awarded.regional_id))
    return any(change.moves_seats for _, change in changed)
