"""The House Rules: short games decided by the survivors' chips, and a bonus for the best hand."""

from scoring.house.checks import check
from scoring.house.parameters import HouseParameters, describe, game_format
from scoring.house.points import arrange, example, score_season
from scoring.scheme import Feature, Scheme

SCHEME = Scheme(
    key="house",
    title="House Rules",
    defaults=HouseParameters(),
    score_season=score_season,
    features=lambda parameters: {
        Feature.NIGHTS,
        Feature.CHIPS,
        Feature.POT,
        Feature.GUESTS,
        Feature.CALENDAR_YEAR,
    },
    describe=describe,
    arrange=arrange,
    check=check,
    example=example,
    format=game_format,
)
