"""Pubs by the thousand. They are scored by the real rules, but skip the services for speed.

`pubpoker verify` shows that they come out just as the services would have made them.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, time
from random import Random
from typing import Any

import msgspec
from django.contrib.auth.hashers import make_password
from django.db.models import Model
from django.utils import timezone
from tqdm import tqdm

from leagues.models import (
    Company,
    Game,
    GameVersion,
    League,
    Membership,
    Placing,
    Player,
    Region,
    RosterEntry,
    Round,
    RoundTotal,
    Season,
    Venue,
    Week,
)
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY
from leagues.services.calendar import new_season, weeks_of
from leagues.services.league_admin import new_pub_league
from leagues.services.standings import ranks_before_latest, standing_rows
from pubpoker.accounts.models import User
from pubpoker.demo import names, places
from pubpoker.demo.accounts import DOMAIN
from pubpoker.demo.simulation import Crowd, at
from pubpoker.shared.bulk import analyse, insert_values
from scoring.results import Finish, Result

REGULARS, OCCASIONALS = 20, 30
PUBS_IN_A_REGION = 100
BATCH = 50
PLACING_COLUMNS = ["game", "position", "place", "entry", "points", "breakdown"]


def create_bulk_pubs(pubs: int, random: Random) -> None:
    """Each plays in every round there is, up to yesterday."""
    rounds = list(Round.objects.all())
    regions = list(Region.objects.all())
    more = range(len(regions), pubs // PUBS_IN_A_REGION)
    regions += Region.objects.bulk_create(Region(name=f"Region {number + 1}") for number in more)
    with tqdm(total=pubs, unit=" pubs", disable=not pubs) as progress:
        for first in range(0, pubs, BATCH):
            batch = _Batch(random, rounds)
            for number in range(first, min(first + BATCH, pubs)):
                batch.add_pub(number, regions[number % len(regions)])
            batch.save()
            progress.update(len(batch.leagues))
    analyse()


class _Batch:
    def __init__(self, random: Random, rounds: Sequence[Round]) -> None:
        self.random, self.rounds = random, rounds
        self.leagues: list[League] = []
        self.rows: list[Model] = []
        """Unsaved. Foreign keys are checked only at the end, so the order does not matter."""
        self.placings: list[tuple[Any, ...]] = []

    def add_pub(self, number: int, region: Region) -> None:
        random = self.random
        town = names.town(number)
        whereabouts = places.whereabouts(number, town)
        venue = Venue(name=random.choice(names.PUBS), town=town, region=region, **whereabouts)
        league = new_pub_league(
            Company(),
            name=f"{venue.name}, {venue.town}",
            venue=venue,
            plays_on=random.randrange(4),
            starts_at=time(19, 30),
        )
        organiser = User(email=f"organiser{number}@{DOMAIN}", password=make_password(None))
        everyone = names.people(REGULARS + OCCASIONALS, random)
        players = [Player(name=name, home_league=league) for name in everyone]
        entries = {each.pk: RosterEntry(league=league, player=each) for each in players}
        self.leagues.append(league)
        self.rows += [venue, league, organiser, Membership(league=league, user=organiser)]
        self.rows += [*players, *entries.values()]
        crowd = Crowd(random, players[:REGULARS], players[REGULARS:])
        for round_ in self.rounds:
            self._play(league, round_, crowd, entries, organiser)

    def save(self) -> None:
        for model in {type(each): None for each in self.rows}:
            model._base_manager.bulk_create([each for each in self.rows if type(each) is model])
        rows = ((game, n, n, entry.pk, *rest) for game, n, entry, *rest in self.placings)
        insert_values(Placing, PLACING_COLUMNS, rows)

    def _play(
        self,
        league: League,
        round_: Round,
        crowd: Crowd,
        entries: dict[str, RosterEntry],
        organiser: User,
    ) -> None:
        season = new_season(league, round_)
        season.round = round_
        season.starts_on, season.ends_on = round_.starts_on, round_.ends_on
        with at(season.starts_on, 9):
            weeks = list(weeks_of(season))
        games = list(self._games(season, weeks, crowd, organiser))
        results = [result for _, result in games]
        scored = season.book.score_season(results)
        for (game, result), outcome in zip(games, scored.games, strict=True):
            for finish, score in zip(result.finishes, outcome.scores, strict=True):
                entry, parts = entries[finish.player or ""], msgspec.to_builtins(score.parts)
                self.placings.append((game.pk, finish.place, entry, score.points, parts))
        earlier = ranks_before_latest(season, [game for game, _ in games])
        self.rows += [season, *weeks, *standing_rows(season, scored, earlier)]
        for each in scored.standings:
            totals = {"player_id": each.player, "points": each.points, "played": each.played}
            self.rows.append(RoundTotal(round=round_, **totals))

    def _games(
        self, season: Season, weeks: Sequence[Week], crowd: Crowd, organiser: User
    ) -> Iterator[tuple[Game, Result]]:
        today = timezone.localdate()
        for week in weeks:
            played_on = week.starts_on + (season.league.plays_on or 0) * DAY
            sent_on = played_on + self.random.choice([0, 0, 1, 2, 6, 6, 7]) * DAY
            if sent_on >= today:
                break
            game = Game(season=season, week=week, played_on=played_on, status=GameStatus.PUBLISHED)
            game.finishes = tuple(Finish(each.pk, n) for n, each in enumerate(crowd.play(), 1))
            sent_at = datetime.combine(sent_on, time(23), season.zone)
            week.outcome, week.settled_at = Week.Outcome.PUBLISHED, sent_at
            version = GameVersion(
                game=game,
                number=1,
                change=GameVersion.Change.ENTERED,
                status=game.status,
                content=msgspec.to_builtins(game.result),
                actor=organiser,
                at=sent_at,
            )
            self.rows += [game, version]
            yield game, game.result
