"""Each write as it is sent. Those of a game in play validate to an `action`."""

from collections.abc import Callable
from typing import Any

from rest_framework import serializers

from leagues.api.results import AwaySerializer, MoveSerializer
from leagues.live.api.money import DealPrizeSerializer, pence
from leagues.live.api.responses import StructureSerializer, SurvivorSerializer, as_structure
from leagues.live.rules import actions
from leagues.live.rules.actions import MAX_ACTION_ID
from leagues.live.rules.clock import Press
from leagues.live.rules.seating import TableSeat
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.api.overrides import OverridingSerializer
from scoring.house.checks import MAX_CHIPS


def _player(**kwargs: Any) -> serializers.CharField:
    return serializers.CharField(max_length=50, **kwargs)


def _players() -> serializers.ListField:
    return serializers.ListField(child=_player(), max_length=MAX_PLAYERS)


def _chips(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_CHIPS, **kwargs)


def _stacks(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=SurvivorSerializer(), max_length=MAX_PLAYERS, **kwargs)


def _by_player(rows: list[dict[str, Any]], key: str, field: str) -> dict[str, int]:
    values = {each["player"]: each[key] for each in rows}
    if len(values) < len(rows):
        raise serializers.ValidationError({field: "A player is listed twice."}, "listed_twice")
    return values


def _as_count(stacks: list[dict[str, Any]], dead_chips: int | None) -> actions.Count:
    return actions.Count(_by_player(stacks, "chips", "stacks"), dead_chips)


class LiveWriteSerializer(serializers.Serializer[Any]):
    action_id = serializers.CharField(
        max_length=MAX_ACTION_ID,
        default="",
        allow_blank=True,
        allow_null=True,
        help_text="Chosen by the sender. A write that is sent again changes nothing.",
    )

    def validate_action_id(self, action_id: str | None) -> str:
        return action_id or ""


class NewTournamentSerializer(LiveWriteSerializer):
    players = _players()
    structure = StructureSerializer(default=None, allow_null=True, help_text="For this game alone.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {**attrs, "structure": attrs["structure"] and as_structure(attrs["structure"])}


class ActionSerializer(LiveWriteSerializer):
    action_class: Callable[..., actions.Action]
    at = serializers.DateTimeField(
        default=None, allow_null=True, help_text="When it was done, if it had to wait to be sent."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        envelope = {name: attrs.pop(name) for name in ("action_id", "at")}
        return {**envelope, "action": self.as_action(attrs)}

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return self.action_class(**sent)


class PressSerializer(ActionSerializer):
    action = serializers.ChoiceField([each.value for each in Press])

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return actions.Timing(Press(sent["action"]))


class OutSerializer(serializers.Serializer[actions.Out]):
    player = _player()
    by = _player(default=None, allow_null=True)


class KnockoutSerializer(ActionSerializer):
    """Either `player`, or `together`."""

    player = _player(default=None, allow_null=True)
    by = _player(default=None, allow_null=True, help_text="The collector.")
    together = serializers.ListField(
        child=OutSerializer(),
        max_length=MAX_PLAYERS,
        default=None,
        allow_null=True,
        help_text="Those out on one hand, best placed first.",
    )
    special = serializers.ChoiceField(
        [each.value for each in actions.Special], default=None, allow_null=True
    )
    dead_chips = _chips(default=0, help_text="Those of a player who cannot cover the big blind.")

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        if bool(sent["player"]) == bool(sent["together"]):
            raise serializers.ValidationError("Send either `player` or `together`.", "required")
        outs = (
            actions.Out(each["player"], each["by"] or sent["by"])
            for each in sent["together"] or [sent]
        )
        special = sent["special"] and actions.Special(sent["special"])
        return actions.Knockout(tuple(outs), special, sent["dead_chips"])


class UndoSerializer(ActionSerializer):
    player = _player(default=None, allow_null=True, help_text="Refused unless they were last out.")
    cancels = serializers.CharField(
        max_length=MAX_ACTION_ID,
        default=None,
        allow_null=True,
        help_text="An `action_id`. By default, the last knockout, rebuy, add-on or deal played.",
    )

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return actions.Undo(sent["player"], (sent["cancels"],) if sent["cancels"] else ())


class MovedSerializer(ActionSerializer):
    action_class = actions.Moved


class HandDrawSerializer(ActionSerializer):
    action_class = actions.Tiebreak
    player = _player(help_text="Who won the draw.")


class ArrivalSerializer(ActionSerializer):
    players = serializers.ListField(child=_player(), allow_empty=False, max_length=MAX_PLAYERS)

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return actions.Arrival(tuple(sent["players"]))


class RemovalSerializer(ActionSerializer):
    action_class = actions.Removal
    player = _player()


class ReseatSerializer(ActionSerializer):
    player = _player()
    table = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS)
    seat = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS)

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return actions.Reseat(sent["player"], TableSeat(sent["table"], sent["seat"]))


class RebuySerializer(ActionSerializer):
    item = actions.Item.REBUY
    player = _player()

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return actions.Buy(self.item, sent["player"])


class AddonSerializer(RebuySerializer):
    item = actions.Item.ADDON


class LivePaymentSerializer(ActionSerializer):
    action_class = actions.Pay
    player = _player()
    paid_pence = pence(help_text="All that they have handed over in this game.")


class DealStacksSerializer(serializers.Serializer[Any]):
    stacks = _stacks()
    to_play_for_pence = pence(default=0)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {**attrs, "stacks": _by_player(attrs["stacks"], "chips", "stacks")}


class AgreedDealSerializer(ActionSerializer):
    prizes = serializers.ListField(child=DealPrizeSerializer(), max_length=MAX_PLAYERS)
    stacks = _stacks(default=list, help_text="They decide the places, unless it plays on.")
    to_play_for_pence = pence(default=0, help_text="For the winner, on top of their prize.")
    plays_on = serializers.BooleanField(
        default=None, allow_null=True, help_text="By default, if something is left to play for."
    )

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        to_play_for = sent["to_play_for_pence"]
        return actions.Deal(
            _by_player(sent["prizes"], "prize_pence", "prizes"),
            _by_player(sent["stacks"], "chips", "stacks"),
            bool(to_play_for) if sent["plays_on"] is None else sent["plays_on"],
            to_play_for,
        )


class WinningHandSerializer(ActionSerializer):
    action_class = actions.Hand
    player = _player()
    cards = serializers.CharField(max_length=100, help_text="Such as `As Ks Qs Js Ts`.")
    struck_out = serializers.BooleanField(default=False, help_text="Take back one that was noted.")


class ChipCountSerializer(ActionSerializer):
    stacks = _stacks()
    dead_chips = _chips(default=None, allow_null=True, help_text="In place of those noted so far.")

    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return _as_count(**sent)


class RestructureSerializer(ActionSerializer, StructureSerializer):
    def as_action(self, sent: dict[str, Any]) -> actions.Action:
        return actions.Restructure(as_structure(sent))


class FinishingSerializer(LiveWriteSerializer, OverridingSerializer):
    stacks = _stacks(default=None, allow_null=True, help_text="If they have not been sent yet.")
    dead_chips = _chips(default=None, allow_null=True, help_text="With `stacks`.")
    moved = MoveSerializer(default=None, allow_null=True)
    away = AwaySerializer(default=None, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        stacks, dead_chips = attrs.pop("stacks"), attrs.pop("dead_chips")
        if dead_chips is not None and not stacks:
            raise serializers.ValidationError({"stacks": "Send these with `dead_chips`."})
        del attrs["action_id"]  # A tournament has one result, however often it is sent.
        return {**attrs, "count": _as_count(stacks, dead_chips) if stacks else None}
