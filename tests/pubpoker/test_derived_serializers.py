from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from leagues.models import Player
from pubpoker.api.serializers import DerivedSerializer


class Medal(StrEnum):
    GOLD = "gold"


@dataclass(frozen=True)
class Share:
    points: Decimal
    medal: Medal | None = None


@dataclass(frozen=True)
class Row:
    player: Player
    shares: tuple[Share, ...]
    secret: str


class RowSerializer(DerivedSerializer[Row]):
    exclude = ["secret"]


def test_models_become_ids_and_nested_classes_need_no_declaration():
    player = Player(name="Ada Quill", email="ada@example.com")
    row = Row(player, (Share(Decimal("2.50"), Medal.GOLD), Share(Decimal("3.00"))), "hidden")
    assert RowSerializer(row).data == {
        "player": player.pk,
        "shares": [{"points": 2.5, "medal": "gold"}, {"points": 3, "medal": None}],
    }


def test_a_field_with_a_default_is_still_always_in_the_response():
    assert RowSerializer().fields["shares"].child.fields["medal"].required
