"""Each kind of page that a visitor reads, by the name of its address."""

from collections.abc import Iterable

from django.urls import reverse

from finals.models import Championship, Final
from leagues.checkin.models import Arrival
from leagues.clubs.models import Fixture, Vote
from leagues.live.models import Tournament
from leagues.models import League, Night, Season

OF_THE_SITE = (
    "home search whats-on my-poker champions national-table championships calculator privacy"
)
OF_A_LEAGUE = "league share poster embed league-calendar league-rules rules-of-play poster-check-in"
OF_A_SEASON = "season report race what-if through downloads season-calendar"
OF_A_GAME = "game share-game game-picture"
OF_A_CLUB = "club votes honours organisation rule-history"
OF_A_CLUBS_SEASON = "fixtures regulars knockouts"


def public_pages(season: Season, players: list[str], live: Tournament) -> dict[str, list[str]]:
    """A pub's pages are `season`'s. Where there are several, the first that opens is measured."""
    pages: dict[str, list[str]] = {}

    def add(names: str, choices: Iterable[tuple[object, ...]]) -> None:
        choices = list(choices)
        for name in names.split():
            pages[name] = [reverse(name, args=each) for each in choices]

    league, [player, rival, *_] = season.league, players
    clubs = League.objects.filter(venue=None).order_by("name")
    of_clubs = Season.objects.filter(league__in=clubs).order_by("league__name", "starts_on")
    arrivals = Arrival.objects.exclude(player=None).order_by("arrived_at")[:1]
    fixtures = Fixture.objects.order_by("league__name", "-usual_on")
    add(OF_THE_SITE, [()])
    add(OF_A_LEAGUE, [(league.pk,)])
    add(OF_A_SEASON, [(season.pk,)])
    add(OF_A_GAME, season.games.order_by("played_on").values_list("pk")[:1])
    add(OF_A_CLUB, clubs.values_list("pk"))
    add(OF_A_CLUBS_SEASON, of_clubs.values_list("pk"))
    add("venue", [(league.venue_id,)])
    add("round-table", [(season.round_id,)])
    add("regional-table", [(season.round_id, season.region_id)])
    add("player rivals", [(player,)])
    add("head-to-head", [(player, rival)])
    add("season-player", [(season.pk, player)])
    add("night", Night.objects.order_by("played_on").values_list("pk"))
    add("fixture", fixtures.values_list("league", "usual_on"))
    add("vote", Vote.objects.order_by("league__name", "kind").values_list("pk"))
    add("tv tv-standings", [(live.code,)])
    add("check-in check-in-screen", arrivals.values_list("check_in__code"))
    add("arrival", arrivals.values_list("check_in", "pk"))
    add("championship", Championship.objects.order_by("name").values_list("pk"))
    add("final", Final.objects.order_by("held_on", "region__name").values_list("pk")[:1])
    pages["search?q"] = [reverse("search", query={"q": "hop"})]
    return pages
