from collections import defaultdict

from finals.models import Championship, Final, Finisher
from finals.rules.vegas import Month, Stack, Trip, plan_trip


def trip_of(championship: Championship) -> Trip:
    """Worked out afresh each time, so that a correction or a birth date shows at once."""
    finishers = Finisher.objects.filter(
        final__championship=championship, final__kind=Final.Kind.NATIONAL
    ).select_related("final", "player")
    stacks: defaultdict[Month, list[Stack]] = defaultdict(list)
    for each in finishers:
        stacks[Month(each.final.month)].append(Stack(each.player_id, each.chips or 0))
    return plan_trip(
        stacks,
        {each.player_id: each.player.born_on for each in finishers},
        set(championship.staying_home.values_list("player", flat=True)),
        championship.trip_starts_on,
        championship.rules,
    )
