"""A home game in dollars, which scores by a formula and keeps its money."""

from dataclasses import replace
from datetime import date, time
from decimal import Decimal
from random import Random

from dateutil.relativedelta import SA, relativedelta
from django.utils import timezone

from finals.services.season_finals import plan_season_final
from leagues.clubs.services.kitty import settle_night
from leagues.clubs.services.settings import change_club
from leagues.models import League
from leagues.rules.weeks import DAY, WEEK
from pubpoker.demo.accounts import DemoAccounts
from pubpoker.demo.clubs import create_club, give_member_links, with_knockouts
from pubpoker.demo.simulation import Crowd
from scoring.custom import SCHEME
from scoring.money import Money
from scoring.results import Result

GAMES = 8
PARAMETERS = {
    "formula": {"Finish": "round(10 * sqrt(players) / sqrt(place))", "Knockouts": "knockouts"},
    "tie_breaks": ["profit", "countback"],
    "currency": "USD",
    "money": {
        "buy_in_pence": 2000,
        "rebuy_pence": 2000,
        "max_rebuys": 2,
        "last_rebuy_level": 4,
        "addon_pence": 1000,
        "max_addons": 1,
        "last_addon_level": 4,
        "bounty_pence": 500,
        "season_pot_pence": 200,
        "payouts": {"2": [65, 35], "8": [50, 30, 20]},
        "round_to_pence": 500,
    },
}


def create_dollar_league(accounts: DemoAccounts, random: Random) -> None:
    """It has switched on every part of club life. Its latest night is still to be settled."""
    latest = timezone.localdate() - DAY + relativedelta(weekday=SA(-1))
    days = [latest - weeks * WEEK for weeks in reversed(range(GAMES))]
    club = create_club(
        accounts.organiser,
        random,
        opens_on=days[0],
        size=11,
        name="Maple Street Poker",
        rules=SCHEME.key,
        parameters=PARAMETERS,
        plays_on=latest.weekday(),
        visibility=League.Visibility.PUBLIC,
    )
    crowd = Crowd(random, club.players[:9], club.players[9:])
    *earlier, doubled, last = (_play(day, crowd) for day in days)
    doubled = replace(doubled, weight=Decimal(2), title="Double points night")
    last = _with_deal(_with_high_hand(last), club.league.book.money)
    season = club.start_season(days[0], None)
    change_club(actor=club.actor(), fixtures=True, kitty=True, honours=True, country="US")
    club.publish(season, [*earlier, doubled, last])

    give_member_links(club)
    for night in season.nights.exclude(played_on=latest):
        settle_night(night, actor=club.actor())
    plan_season_final(
        season,
        actor=club.organiser,
        name="The Maple Street final",
        held_on=latest + 6 * WEEK,
        start_time=time(19),
        qualifying={"places": 6, "min_games": 3},
        stack_formula="5000 + 25 * round(points)",
        payouts=[Decimal(50), Decimal(30), Decimal(20)],
    )


def _play(day: date, crowd: Crowd) -> Result:
    random = crowd.random
    finishes = (
        replace(each, rebuys=random.choice([0, 0, 0, 1, 2]), addons=random.randrange(2))
        for each in with_knockouts(crowd.play(), random)
    )
    return Result(day, tuple(finishes))


def _with_high_hand(game: Result) -> Result:
    *others, first_out = game.finishes
    first_out = replace(first_out, bonus=Decimal(5), bonus_label="High hand")
    return replace(game, finishes=(*others, first_out))


def _with_deal(game: Result, rules: Money) -> Result:
    """The last two split their prizes evenly."""
    size = len(game.finishes)
    rebuys = sum(each.rebuys for each in game.finishes)
    pool = rules.pool(size, rebuys, sum(each.addons for each in game.finishes))
    first, second, *lesser = rules.prizes(size, pool)
    half = (first + second) // 2
    prizes = [first + second - half, half, *lesser]
    paid = (
        replace(each, prize_pence=prize) for each, prize in zip(game.finishes, prizes, strict=False)
    )
    return replace(game, finishes=(*paid, *game.finishes[len(prizes) :]), deal=True)
