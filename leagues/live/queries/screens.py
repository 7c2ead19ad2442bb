"""Everything that a phone or a TV shows of a game. It changes only when its tag does."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from threading import Lock
from typing import Any

from django.core.cache import caches
from django.db import connection
from django.db.models import Exists, OuterRef
from django.urls import reverse

from leagues.live.adapters.base import Competition
from leagues.live.models import Tournament
from leagues.live.queries.money import money_on_screen
from leagues.live.rules.actions import Action, Buy, Deal, Knockout
from leagues.live.rules.clock import Clock
from leagues.live.rules.play import ALREADY_RECORDED, SOMEONE, Play
from leagues.live.rules.purchases import NOUNS
from leagues.live.rules.replay import LogEntry, replay
from leagues.models import League, Player
from leagues.sheets.names import name_key
from pubpoker.shared.phrases import day, points
from pubpoker.shared.prepared import Given, GivenIds, Prepared

_LATER = Tournament.objects.filter(code=OuterRef("code"), turn__gt=OuterRef("turn"))
_TAG = ("pk", "revision", "season__revision")
_TAGS_BY_ID = Prepared(
    Tournament.objects.filter(pk__in=GivenIds("ids")).order_by().values_list(*_TAG)
)
_TAGS_BY_CODE = Prepared(
    Tournament.objects.filter(~Exists(_LATER), code__in=GivenIds("codes"))
    .order_by()
    .values_list("code", *_TAG)
)
_FOLLOWING = Prepared(
    Tournament.objects.filter(
        code=Given("code"), turn__gt=Given("turn"), played_on=Given("played_on")
    ).values_list("pk", "season", "final")
)
SECONDS_SHARED = 2
"""Long enough for every screen of a game to come for a change."""
_BUILDING = Lock()


def tags_by_id(ids: Collection[str]) -> dict[str, str]:
    return {pk: _tag(pk, *revisions) for pk, *revisions in _TAGS_BY_ID.all(ids=ids)}


def tags_by_code(codes: Collection[str]) -> dict[str, str]:
    """Of the game that each TV shows."""
    return {code: _tag(*tag) for code, *tag in _TAGS_BY_CODE.all(codes=codes)}


def tag_of(tournament: Tournament) -> str:
    season = tournament.season
    return _tag(tournament.pk, tournament.revision, season.revision if season else None)


def shared_screen_of(tournament: Tournament, competition: Competition) -> dict[str, Any]:
    """Worked out once for all the screens that one change wakes, though they come together."""
    if connection.in_atomic_block:  # If that is rolled back, another state will take its tag.
        return screen_of(tournament, competition)
    key = f"screen:{tag_of(tournament)}"
    with _BUILDING:
        screen: dict[str, Any] | None = caches["pages"].get(key)
        if screen is None:
            screen = screen_of(tournament, competition)
            caches["pages"].set(key, screen, SECONDS_SHARED)
    return screen


def names_in(play: Play, competition: Competition) -> dict[str, str]:
    """The competition has no name for someone who has since been merged, or lost their seat."""
    names = competition.names()
    if strays := set(play.entrants) - names.keys():
        names |= dict(Player.objects.filter(pk__in=strays).values_list("pk", "name"))
    return {each: names.get(each, "Someone") for each in play.entrants}


def screen_of(tournament: Tournament, competition: Competition) -> dict[str, Any]:
    """For msgspec to encode."""
    play = tournament.play
    names, stakes = names_in(play, competition), competition.stakes(play.entrants)
    return {
        **play_on_screen(play),
        "id": tournament.pk,
        "tag": tag_of(tournament),
        "revision": tournament.revision,
        "title": competition.name,
        "date": day(tournament.played_on, year=False),
        "number": tournament.number,
        "night": competition.night(tournament),
        "published": bool(tournament.published_at),
        "result": competition.result(tournament) if tournament.published_at else None,
        "players": [
            {
                "id": each,
                "name": names[each],
                "seat": play.seats.get(each),
                "bounty": _bounty(*stakes.bounties[each]) if stakes.bounties else None,
            }
            for each in sorted(names, key=lambda each: name_key(names[each]))
        ],
        "points": [points(each) for each in stakes.points],
    }


def phone_screen_of(tournament: Tournament, competition: Competition) -> dict[str, Any]:
    """With the game that has followed this one, which another phone may have drawn."""
    later = _following(tournament)
    play, log = tournament.play, tournament.log()
    return {
        **shared_screen_of(tournament, competition),
        "next": later and reverse("tournament", args=[later]),
        "payments": play.payments,
        "received": [each.id for each in log],
        "latest": max((each.at for each in log), default=tournament.started_at),
        "refused": _refused(tournament, log, competition),
        "tied": competition.tied_hands(tournament, replace(play, won_draw=None)),
    }


def play_on_screen(play: Play) -> dict[str, Any]:
    """What static/js/live/game.js needs in order to carry on from here with no signal."""
    structure, jump = play.structure, play.jump
    return {
        "levels": [
            {
                "number": number,
                "minutes": each.minutes,
                "blinds": [each.small_blind, each.big_blind],
                "ante": each.ante,
                "bigBlindAnte": structure.big_blind_ante,
            }
            for number, each in zip(structure.numbers, structure.levels, strict=True)
        ],
        "clock": _clock(play.clock),
        "jump": jump and {"id": jump.action_id, "at": jump.at, "without": _clock(jump.without)},
        "finishingLevel": play.finishing_level,
        "startingChips": structure.starting_chips,
        "startingStacks": {
            each: play.starts_with(each) for each in play.entrants if play.starting_stacks
        },
        "tableSize": structure.table_size,
        "stops": play.format.stops,
        "countsChips": play.format.counts_chips,
        "sharesPlaces": play.format.shares_places,
        "features": sorted(play.features),
        "buttons": play.buttons,
        "exits": [{"ids": e.ids, "at": e.at, "knockout": e.knockout} for e in play.exits],
        "moves": play.waiting_moves,
        "hands": play.hands,
        "wonDraw": play.won_draw,
        "stacks": play.stacks,
        "deadChips": play.dead_chips_counted,
        **money_on_screen(play),
    }


def standings_path(tournament: Tournament, competition: Competition) -> str:
    """A members' league's own pages are shut to the room, so the TV's link shows its table."""
    if competition.season and competition.season.league.visibility == League.Visibility.MEMBERS:
        return reverse("tv-standings", args=[tournament.code])
    return competition.path


def _following(game: Tournament) -> str | None:
    """A league's seasons share a TV, so a later turn may be another's."""
    rows = _FOLLOWING.all(code=game.code, turn=game.turn, played_on=game.played_on)
    return next((pk for pk, *host in rows if host == [game.season_id, game.final]), None)


def _clock(clock: Clock) -> dict[str, Any]:
    return {**vars(clock), "left": clock.left.total_seconds()}


def _bounty(bounty: Decimal, worth: Decimal) -> dict[str, object]:
    return {"size": float(bounty), "shown": points(round(bounty)), "points": points(round(worth))}


def _tag(pk: str, revision: int, season_revision: int | None) -> str:
    """The season's revision covers names and bounties."""
    return f"{pk}.{revision}.{season_revision or 0}"


def _refused(
    tournament: Tournament, log: list[LogEntry], competition: Competition
) -> list[dict[str, Any]]:
    if not tournament.play.refused:
        return []
    names = competition.names()
    refusals = replay(tournament.first_play, log, names).refusals
    return [
        {
            "id": each.id,
            "refusal": " ".join(problem.detail for problem in refusals[each.id]),
            **_for_every_phone(each.action, refusals[each.id][0].code, names),
        }
        for each in log
        if each.id in refusals
    ]


def _for_every_phone(action: Action, code: str, names: dict[str, str]) -> dict[str, Any]:
    """What was lost, for the phones that did not send it. A repeat loses nothing."""
    match action:
        case Knockout() if code != ALREADY_RECORDED:
            return {"outs": action.outs}
        case Buy() if code != ALREADY_RECORDED:
            name = names.get(action.player, SOMEONE)
            return {"outs": (), "words": f"The {NOUNS[action.item]} for {name}"}
        case Deal():
            return {"outs": (), "words": "The deal"}
    return {"outs": ()}
