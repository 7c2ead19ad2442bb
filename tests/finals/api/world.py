"""Championships in which every route of the finals has something to act on."""

from datetime import date

from finals.access import offer_link
from finals.rules.trip import Stack
from finals.services import answers, overrides, planning
from finals.services.qualifying import award_seats
from finals.services.regional_results import enter_order
from finals.services.results import enter_stacks
from leagues.models import Player
from leagues.office.services.places import add_region
from leagues.office.services.rounds import open_round
from leagues.services import corrections
from tests.build import MONDAY, entry, override
from tests.finals.build import finished_pub, offer_to

SUMMER = date(2027, 3, 29)


def token_in(link):
    return link.rstrip("/").rpartition("/")[2]


def reorder(pub, order, office, places=None):
    """Correct the one game that made a `finished_pub`'s table."""
    game = pub.season.games.get()
    result = entry(order, game.played_on, places)
    corrections.correct_game(game, result, actor=office, version=game.version, reason="A slip")


def plan(name, year, office):
    trip = {"trip_starts_on": date(year + 1, 7, 1), "trip_ends_on": date(year + 1, 7, 8)}
    championship = planning.plan_championship(
        actor=office, name=name, parameters={"qualifiers_per_seat": 3}, **trip
    )
    nationals = [
        planning.plan_national(championship, actor=office, month=month, held_on=held_on, holidays=2)
        for month, held_on in {"november": date(year, 11, 20), "may": date(year + 1, 5, 20)}.items()
    ]
    return championship, *nationals


def ready_for_vegas(players, office):
    """The first of the players wins a holiday twice."""
    championship, *nationals = plan("Last year", 2025, office)
    Player.objects.filter(pk__in=[each.pk for each in players]).update(born_on=date(1980, 1, 1))
    for national, rival in zip(nationals, players[1:], strict=False):
        for player in (players[0], rival):
            overrides.add_seat(national, player, actor=office, override=override("no_seat"))
        enter_stacks(national, [Stack(players[0].pk, 6000), Stack(rival.pk, 4000)], actor=office)
    return championship


def build_finals_world(clock, office, region):
    """Ids by name. The Crown has a November seat from spring, and summer seats to answer."""
    clock("2027-07-20 12:00")
    championship, november, may = plan("This year", 2027, office)

    def regional_for(season, national, held_on):
        return planning.plan_regional(
            actor=office, region=region, round_=season.round, national=national, held_on=held_on
        )

    spring = finished_pub("The Crown", region, office, starts_on=MONDAY)
    first, second, third, *_, last = players = spring.players
    played = regional_for(spring.season, november, date(2027, 5, 15))
    award_seats([played], actor=office)
    enter_order(played, [first.pk, second.pk], actor=office)

    summer = finished_pub("The Crown", region, office, players=players, starts_on=SUMMER)
    level = finished_pub("The Fox", region, office, starts_on=SUMMER)
    reorder(level, level.players, office, places=[1, 2, 3, 3, 5, 6, 7, 8])
    regional = regional_for(summer.season, may, date(2027, 8, 14))
    award_seats([regional], actor=office)
    declined = offer_to(third, regional)
    answers.decline_offer(declined, actor=None)
    overrides.add_seat(regional, last, actor=office, override=override("no_seat"))
    extra = offer_to(last, regional)
    answers.decline_offer(extra, actor=None)

    spare, spare_national, _ = plan("Next year", 2028, office)
    spare_region = add_region(actor=office, name="South")
    trip = {"trip_starts_on": date(2031, 7, 1), "trip_ends_on": date(2031, 7, 8)}
    rows = {
        "championship": championship,
        "spare_championship": spare,
        "bare_championship": planning.plan_championship(actor=office, name="Bare", **trip),
        "finished": ready_for_vegas(players[:3], office),
        "november": november,
        "spare_national": spare_national,
        "played": played,
        "regional": regional,
        "spare_regional": planning.plan_regional(
            actor=office,
            region=spare_region,
            round_=spring.season.round,
            national=november,
            held_on=date(2027, 5, 15),
        ),
        "round": summer.season.round,
        "spare_round": open_round(actor=office, name="Autumn", starts_on=date(2027, 9, 6))[0],
        "region": region,
        "league": summer.season.league,
        "season": summer.season,
        "level_season": level.season,
        "level_one": level.players[2],
        "level_two": level.players[3],
        "player": first,
        "rival": second,
        "unseated": last,
        "offer": offer_to(first, november),
        "declined": declined,
        "empty_seat": extra.seat,
        "manager": planning.add_manager(region, "manager@example.com", actor=office)[0],
    }
    token = token_in(offer_link(rows["offer"]))
    return {"token": token} | {name: row.pk for name, row in rows.items()}
