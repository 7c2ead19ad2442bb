"""A championship in which players go by one-word names, and tables are written down, not played."""

from datetime import date, timedelta

from django.db.models import F
from django.utils import timezone

from finals.models import Offer
from finals.queries.seats import seat_rows, seats_of
from finals.queries.trip import trip_of
from finals.rules.trip import Stack
from finals.services import answers, overrides, planning, qualifying, reviews
from finals.services.answers import set_checked_in
from finals.services.regional_results import enter_order
from finals.services.results import enter_stacks, enter_title_result
from finals.services.withdrawals import withdraw_result
from leagues.conduct.services import record_sanction
from leagues.models import League, Player, Region, Round, Season, Standing, Venue, Week
from tests.build import MONDAY, override
from tests.leagues.steps import fresh

ONE_WEEK = {"weekly": {"weeks": 1, "min_games": 1}}
BOOKS_TRIP = {"trip_starts_on": date(2028, 7, 1), "trip_ends_on": date(2028, 7, 8)}
BOOKS_NATIONALS = [
    {"month": "november", "held_on": date(2027, 11, 20)},
    {"month": "may", "held_on": date(2028, 5, 20)},
]
STAGES = {"first": date(2027, 11, 20), "second": date(2028, 2, 19), "third": date(2028, 5, 20)}
PASSED_OVER = "Won by coming 2nd at Pub 1, not available to them, passed to 4th"
"""A seat's story, which is the same whatever kept it from its winner."""


class Circuit:
    """`north` is a regional on 15 May 2027 that feeds November, with a seat for two qualifiers."""

    def __init__(self, office, *, carrying=None, trip=BOOKS_TRIP, **parameters):
        """`carrying` replaces the book's nationals with one for each, that carries over or not."""
        self.office, self.players = office, {}
        self.championship = planning.plan_championship(
            actor=office, name="2027/28", parameters={"qualifiers_per_seat": 2} | parameters, **trip
        )
        self.trip_final = self.championship.finals.first()
        plans = [
            {"name": f"The {nth} stage", "held_on": held_on, "carries_over": carries}
            for (nth, held_on), carries in zip(STAGES.items(), carrying or (), strict=False)
        ]
        self.nationals = [
            planning.plan_national(
                self.championship, actor=office, holidays=2 if trip else None, **each
            )
            for each in plans or BOOKS_NATIONALS
        ]
        self.november, self.may = self.nationals[0], self.nationals[-1]
        self.north = self.regional()

    def regional(self, region="North", round_=0, national=None):
        """Each round is twelve weeks after the one before, and so is its regional."""
        later = timedelta(weeks=12 * round_)
        dates = {"starts_on": MONDAY + later, "ends_on": MONDAY + later + timedelta(days=83)}
        return planning.plan_regional(
            actor=self.office,
            region=Region.objects.get_or_create(name=region)[0],
            round_=Round.objects.get_or_create(name=f"Round {round_}", **dates)[0],
            national=national or self.november,
            held_on=date(2027, 5, 15) + later,
            prizes=["£100", "£50"],
        )

    def pub(self, table, at=None, places=3, points=1000, week="published"):
        """A season whose table is such as "Ada Bo=Cy Di", in which Bo and Cy share second."""
        at, name = at or self.north, f"Pub {League.objects.count() + 1}"
        venue = Venue.objects.create(name=name, region=at.region)
        league = League.objects.create(
            name=name, venue=venue, rules="pub", time_zone="UTC", feeds_finals=True
        )
        season = league.seasons.create(
            round=at.round,
            region=at.region,
            starts_on=at.round.starts_on,
            ends_on=at.round.ends_on,
            rules="pub",
            parameters=ONE_WEEK,
            qualifying_places=places,
            time_zone="UTC",
        )
        now = timezone.now()
        Week.objects.create(
            season=season,
            number=1,
            starts_on=season.starts_on,
            opens_at=now,
            deadline=now + timedelta(days=999),
            outcome=week,
            settled_at=None if week == "pending" else now,
        )
        self.set_table(season, table, points)
        return season

    def set_table(self, season, table, points=1000):
        names = table.replace("=", " ").split()
        home = {"home_league": season.league, "born_on": date(1980, 1, 1)}
        new = [Player(name=name, **home) for name in names if name not in self.players]
        self.players |= {each.name: each for each in Player.objects.bulk_create(new)}
        rows = []
        for level in table.split():
            rank = len(rows) + 1
            row = {"season": season, "rank": rank, "points": points - rank, "played": 1}
            rows += [Standing(player=self.players[name], **row) for name in level.split("=")]
        season.standings.all().delete()
        Standing.objects.bulk_create(rows)
        Season.objects.filter(pk=season.pk).update(revision=F("revision") + 1)

    def award(self, *regionals, **options):
        return qualifying.award_seats(regionals or [self.north], actor=self.office, **options)

    def draw(self, season, order):
        order = [self.players[name] for name in order.split()]
        return qualifying.record_draw(season, order, actor=self.office)

    def play(self, order, at=None, seats=None, **options):
        """Enter or correct a result. With `seats`, first qualify a field that gives that many."""
        at = fresh(at or self.north)
        if seats is not None:
            field = order.split()
            self.pub(" ".join(field[: 2 * seats]), at, places=2 * seats)
            self.award(at)
            for name in field[2 * seats :]:
                self.add_seat(name, at)
        options = {"version": at.version, "reason": "Misread"} | options
        enter = enter_order if at.national else enter_title_result
        return enter(at, self.ids(order), actor=self.office, **options)

    def stacks(self, national, chips_in_play=None, **chips):
        for name in chips:
            if name not in self.holders(national) and not fresh(national).played:
                self.add_seat(name, national)
        return enter_stacks(
            national,
            [Stack(self.players[name].pk, count) for name, count in chips.items()],
            actor=self.office,
            chips_in_play=chips_in_play,
            version=fresh(national).version,
            reason="Recounted",
        )

    def take_back(self, final=None, reason="Too soon"):
        final = fresh(final or self.north)
        return withdraw_result(final, actor=self.office, version=final.version, reason=reason)

    def check_in(self, name, final=None, arrived=True):
        return set_checked_in(self.offer(name, final), arrived, actor=self.office)

    def add_seat(self, name, final):
        extra = override("no_seat")
        return overrides.add_seat(final, self.player(name), actor=self.office, override=extra)

    def accept(self, name, final=None):
        return answers.accept_offer(self.offer(name, final), actor=None)

    def decline(self, name, final=None):
        return answers.decline_offer(self.offer(name, final), actor=None)

    def carry(self, name, final=None):
        return answers.carry_offer(self.offer(name, final or self.november), actor=None)

    def change(self, final, **fields):
        return planning.change_final(final, actor=self.office, **fields)

    def review(self, season=None, *, move):
        if season:
            awarded = fresh(season).qualification
            return reviews.review_table(awarded, actor=self.office, move_seats=move)
        return reviews.review_result(self.north, actor=self.office, move_seats=move)

    def bar(self, name, league=None, **fields):
        player = self.players[name]
        league = league or player.home_league
        league.roster.get_or_create(player=player)
        fields = {"kind": "bar", "grounds": "Threw the cards"} | fields
        return record_sanction(league, player, actor=self.office, **fields)[0]

    def player(self, name):
        if name not in self.players:
            home = League.objects.first() or self.pub("").league
            self.players[name] = home.home_players.create(name=name, born_on=date(1980, 1, 1))
        return self.players[name]

    def ids(self, names):
        return [self.player(name).pk for name in names.split()]

    def names(self, ids):
        by_id = {player.pk: name for name, player in self.players.items()}
        return " ".join(by_id[each] for each in ids)

    def offer(self, name, final=None):
        """The one that they hold, or else one that they had."""
        offers = Offer.objects.filter(player=self.players[name], final=final or self.north)
        return offers.holding().first() or offers.last()

    def holders(self, final=None):
        held = (final or self.north).offers.holding()
        return sorted(held.values_list("player__name", flat=True))

    def empty_seats(self, final=None):
        empty = (final or self.north).seats.exclude(state="held")
        return sorted(empty.values_list("state", flat=True))

    def awards(self, regional=None):
        won = (regional or self.north).awards.select_related("player")
        return {each.player.name: "seat" if each.kind == "seat" else each.label for each in won}

    def story(self, name, final=None):
        """Of the seat that they hold or had."""
        seat = self.offer(name, final).seat
        [row] = seat_rows(seats_of(seat.final, self.office).filter(pk=seat.pk), self.office)
        return row.story

    def gain_and_loss(self, change):
        losing = sorted(offer.player.name for offer in change.losing)
        return self.names(change.gaining), " ".join(losing)

    def table(self):
        trip = trip_of(fresh(self.championship))
        return {self.names([each.player]): each.starting_chips for each in trip.table}

    def cash(self):
        trip = trip_of(fresh(self.championship))
        return [(self.names([each.player]), each.pence, each.reason) for each in trip.cash]


def codes(outcome):
    return [each.code for each in outcome.warnings]
