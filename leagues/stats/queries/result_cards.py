"""What a result's picture says."""

from collections import Counter

from django.conf import settings
from django.core.cache import caches
from django.urls import reverse

from leagues.access import shows_money_to_all
from leagues.models import Game, Placing
from leagues.queries.games import finishers
from leagues.stats.drawing.result_card import CardLine, ResultCard, draw_card
from pubpoker.branding.models import Brand
from pubpoker.shared.phrases import counted, day, money, ordinal

KEPT_FOR = 24 * 3600


def picture_path(game: Game) -> str:
    """Chat apps keep a picture by its address, so a corrected result has a new one."""
    return f"{reverse('game-picture', args=[game.pk])}?v={game.season.revision}"


def result_picture(game: Game, brand_revision: str | None) -> bytes:
    """Drawn once for each revision. The caller checks who may see it."""
    key = f"result-picture:{game.pk}:{game.season.revision}:{brand_revision}"
    picture: bytes | None = caches["pages"].get(key)
    if picture is None:
        picture = draw_card(result_card(game, Brand.current()))
        caches["pages"].set(key, picture, KEPT_FOR)
    return picture


def result_card(game: Game, brand: Brand) -> ResultCard:
    """A picture gets passed on, so it has prizes only if the league shows its money to all."""
    placings = list(game.placings.select_related("entry"))
    holders = Counter(each.place for each in placings)
    with_money = shows_money_to_all(game.season)

    def line(placing: Placing, name: str, points: str) -> CardLine:
        place = placing.place
        won = placing.won_pence if with_money else 0
        scores = [money(won, game.season.book.currency) if won else "", points and f"{points} pts"]
        return CardLine(
            place=f"{'=' * (holders[place] > 1)}{ordinal(place)}" if place else "",
            name=name,
            score=" · ".join(filter(None, scores)),
            won=place == 1,
        )

    named = zip(placings, finishers(game, placings), strict=True)
    occasion = [
        day(game.played_on, year=True),
        f"Game {game.number}" if game.numbered else "",
        counted(len(placings), "player"),
        game.title,
    ]
    return ResultCard(
        league=game.league.name,
        occasion=" · ".join(filter(None, occasion)),
        lines=tuple(line(placing, name, points) for placing, (_, name, points) in named),
        site=_site(brand),
        colour=brand.colour,
        logo=bytes(brand.logo.content) if brand.logo else None,
    )


def _site(brand: Brand) -> str:
    if not settings.HAS_OWN_URL:
        return brand.name
    return f"{brand.name} · {settings.SITE_HOST}" if brand.is_named else settings.SITE_HOST
