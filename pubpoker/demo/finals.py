"""Two championships: one that ended in Las Vegas, and one whose regionals are under way."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from functools import partial
from itertools import cycle
from random import Random

from django.utils import timezone

from finals.models import Championship, Final, Offer, Qualification
from finals.queries.reviews import changed_tables
from finals.queries.trip import trip_of
from finals.rules.seats import OfferState
from finals.rules.stages import Month
from finals.rules.trip import CashReason, Stack
from finals.services import answers, planning
from finals.services.qualifying import award_seats
from finals.services.regional_results import enter_order
from finals.services.results import enter_stacks, enter_title_result
from finals.services.trip import set_paid
from leagues.models import Placing, Player, Round
from leagues.rules.games import Entry
from leagues.rules.weeks import DAY, WEEK, monday_of
from leagues.services import calendar, roster
from leagues.services.corrections import correct_game
from leagues.services.games import publish_games
from pubpoker.accounts.models import User
from pubpoker.accounts.services import update_account
from pubpoker.demo.accounts import DOMAIN
from pubpoker.demo.pubs import HISTORY_OVERRIDE, WEEKS
from pubpoker.demo.simulation import Crowd, DemoPub, PubSeason, at
from pubpoker.shared.dry_run import dry_run

FEWEST_PUBS = 5
"""With fewer, there are not enough players to go round."""
EARLY_PUBS = 7
MANY_PUBS = 50
# The book's one in ten needs far more pubs than the usual demo has.
PARAMETERS = {"qualifiers_per_seat": 3}
PRIZES = ["£100", "£50", "A case of chips"]
HALLS = ["The Corn Exchange", "The Assembly Rooms", "The Railway Institute"]


def create_championships(office: User, pubs: Sequence[DemoPub], random: Random) -> None:
    if len(pubs) < FEWEST_PUBS:
        return
    today = timezone.localdate()
    _, last_round = Round.objects.all()
    trip_is_over = today > _saturday(today.year, 7) + 2 * WEEK
    _create_finished(today.year - (1 if trip_is_over else 2), office, pubs[:EARLY_PUBS], random)
    _create_in_progress(last_round, today, office, random)
    _fill_office_board(last_round, office, pubs)


def _create_finished(year: int, office: User, pubs: Sequence[DemoPub], random: Random) -> None:
    """One player wins a holiday at both nationals, and another winner is too young to travel."""
    with at(_saturday(year, 6), 10):
        championship, november, may = _plan(year, office)
    pubs = [replace(pub, crowd=_small_crowd(pub, random)) for pub in pubs]
    favourite = pubs[0].crowd.regulars[0] = replace(pubs[0].crowd.regulars[0], skill=4)
    star = favourite.player

    _play_round(november, _saturday(year, 6), pubs, star, office, random)
    with at(november.held_on - 2 * WEEK, 19):
        carried, declined, *_ = _offers(november, but=star)
        answers.carry_offer(carried, actor=None)
        answers.decline_offer(declined, actor=None)
    winners = _play_national(november, star, [96_000, 64_000, 40_000], office)

    _play_round(may, _saturday(year, 11) + WEEK, pubs, star, office, random)
    *others, youngest = _play_national(may, star, [50_000, 120_000, 80_000], office, but=winners)

    with at(may.held_on + 3 * DAY, 10):
        for player in dict.fromkeys([*winners, *others, youngest]):
            age = 20 if player == youngest else random.randint(25, 65)
            roster.change_player(player, actor=office, born_on=date(year + 1 - age, 2, 14))
        set_paid(championship, star, CashReason.SECOND_HOLIDAY, True, actor=office)
    last = championship.trip_final
    with at(last.held_on, 23):
        order = [each.player for each in trip_of(championship).table]
        enter_title_result(last, random.sample(order, len(order)), actor=office)


def _create_in_progress(round_: Round, today: date, office: User, random: Random) -> None:
    monday = monday_of(today)
    held_on, awarded_on = monday + 3 * WEEK - 2 * DAY, monday - 2 * WEEK
    reply_by = timezone.make_aware(datetime.combine(held_on - 3 * DAY, time(18)))
    year = held_on.year + (held_on >= _saturday(held_on.year, 11))
    with at(round_.ends_on + WEEK, 10):
        _, november, _ = _plan(year, office, few_pubs=round_.seasons.count() < MANY_PUBS)
        *to_come, played = regionals = _plan_regionals(round_, november, held_on, office)
        planning.change_final(played, actor=office, held_on=monday - 2 * DAY)
        for regional in to_come:
            planning.change_final(regional, actor=office, reply_by=reply_by)
    with at(awarded_on, 10):
        award_seats(regionals, actor=office)
    with at(awarded_on + 2 * DAY, 20):
        for regional in regionals:
            _answer_for_each_league(regional)
    played.refresh_from_db()
    _play_regional(played, None, office, random)
    with at(played.held_on + DAY, 11):
        answers.accept_offer(_offers(november)[0], actor=None)


def _plan(year: int, office: User, *, few_pubs: bool = True) -> tuple[Championship, Final, Final]:
    championship = planning.plan_championship(
        actor=office,
        name=f"The {year}/{(year + 1) % 100:02} championship",
        trip_starts_on=_saturday(year + 1, 7),
        trip_ends_on=_saturday(year + 1, 7) + WEEK,
        parameters=PARAMETERS if few_pubs else {},
    )
    dates = {Month.NOVEMBER: _saturday(year, 11), Month.MAY: _saturday(year + 1, 5)}
    november, may = (
        planning.plan_national(
            championship,
            actor=office,
            month=month,
            held_on=first + 2 * WEEK,
            holidays=3,
            place="The Grand Hotel, Market Harbury",
        )
        for month, first in dates.items()
    )
    return championship, november, may


def _plan_regionals(round_: Round, national: Final, held_on: date, office: User) -> list[Final]:
    regionals = planning.plan_regionals(
        actor=office, round_=round_, national=national, held_on=held_on, prizes=PRIZES
    )
    return [
        planning.change_final(regional, actor=office, place=hall)
        for regional, hall in zip(regionals, cycle(HALLS))
    ]


def _play_round(
    national: Final,
    around: date,
    pubs: Sequence[DemoPub],
    star: Player,
    office: User,
    random: Random,
) -> None:
    """A round, from its first night to its regionals' results."""
    starts_on = monday_of(around) + WEEK
    over = starts_on + WEEKS * WEEK
    with at(over, 10):
        for pub in pubs:
            nights = PubSeason(
                pub, calendar.start_season(pub.league, actor=office, starts_on=starts_on)
            )
            entries = [nights.entry(week) for week in range(3, WEEKS + 1)]
            publish_games(nights.season, entries, actor=office, override=HISTORY_OVERRIDE)
        round_ = Round.objects.get(starts_on=starts_on)
        regionals = _plan_regionals(round_, national, over + 4 * WEEK - 2 * DAY, office)
        award_seats(regionals, actor=office)
    for regional in regionals:
        with at(over + WEEK, 20):
            answers.decline_offer(_offers(regional, but=star)[0], actor=None)
        _play_regional(regional, star, office, random)


def _answer_for_each_league(regional: Final) -> None:
    """One accepts and one declines. The third, and the reserve, have yet to say."""
    offers = _offers(regional)
    for league in list(dict.fromkeys(each.league_id for each in offers))[:EARLY_PUBS]:
        own = [each for each in offers if each.league_id == league]
        for offer, answer in zip(own, (answers.accept_offer, answers.decline_offer), strict=False):
            answer(offer, actor=None)


def _play_regional(regional: Final, winner: Player | None, office: User, random: Random) -> None:
    field = [each.player for each in _offers(regional)]
    random.shuffle(field)
    field.sort(key=lambda player: player != winner)
    with at(regional.held_on, 19):
        enter_order(regional, [player.pk for player in field], actor=office, complete=True)


def _play_national(
    national: Final, star: Player, chips: Sequence[int], office: User, but: Sequence[Player] = ()
) -> list[Player]:
    with at(national.held_on - WEEK, 19):
        for offer in national.offers.filter(state=OfferState.OPEN):
            answers.accept_offer(offer, actor=None)
    others = [each.player for each in _offers(national, but=star) if each.player not in but]
    winners = [star, *others[: len(chips) - 1]]
    stacks = [Stack(player.pk, stack) for player, stack in zip(winners, chips, strict=True)]
    with at(national.held_on, 22):
        enter_stacks(national, stacks, actor=office, chips_in_play=sum(chips))
    return winners


def _offers(final: Final, but: Player | None = None) -> list[Offer]:
    """In name order, as ids are random and the demo should be the same each time."""
    offers = final.offers.holding().select_related("player").order_by("player__name")
    return [each for each in offers if each.player != but]


def _small_crowd(pub: DemoPub, random: Random) -> Crowd:
    return Crowd(random, [each.player for each in pub.crowd.regulars[:8]], [])


def _saturday(year: int, month: int) -> date:
    """The month's first."""
    return monday_of(date(year, month, 2)) + 5 * DAY


def _fill_office_board(round_: Round, office: User, pubs: Sequence[DemoPub]) -> None:
    """Adds a manager, an answer that an organiser gave, and a correction that moves a seat."""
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
            if dry_run(partial(_swap_with_reserve, each, office)):
                _swap_with_reserve(each, office)
                break


def _swap_with_reserve(awarded: Qualification, office: User) -> bool:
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
        override=HISTORY_OVERRIDE,
    )
    changed = changed_tables(Final.objects.filter(pk=awarded.regional_id))
    return any(change.moves_seats for _, change in changed)
