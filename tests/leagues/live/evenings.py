"""Random evenings on two phones, each of which taps by what it has heard and loses its signal."""

from dataclasses import dataclass, field
from datetime import timedelta

from hypothesis import strategies as st

from leagues.live.rules import actions
from leagues.live.rules.clock import Press
from leagues.live.rules.deals import left_to_win
from leagues.live.rules.replay import LogEntry, replay
from leagues.live.rules.seating import TableSeat
from scoring.scheme import Feature

HANDS = ["As Ks Qs Js Ts", "Ah Kh Qh Jh Th", "9c 9d 9h 4s 2c"]
KINDS = ["knockout"] * 7 + ["undo", "clock", "moved"] * 2 + ["arrival", "removal", "hand", "count"]
MONEY_KINDS = ["rebuy"] * 6 + ["addon", "pay", "undo_money"] * 2 + ["deal"]


@dataclass
class Phone:
    online: bool = True
    knows: list = field(default_factory=list)
    queue: list = field(default_factory=list)


def evening(data, start, began, absent, most=30):
    """Every tap in the order played, and again in the order in which the phones sent them."""
    phones, played, arrived = [Phone(), Phone()], [], []
    for number in range(data.draw(st.integers(4, most))):
        phone = data.draw(st.sampled_from(phones))
        if data.draw(st.integers(0, 3)) == 3:
            phone.online = not phone.online
        if phone.online:
            phone.knows = list(arrived)
        at = began + timedelta(minutes=3 * number + 1)
        seen = replay(start, [*phone.knows, *phone.queue], {}).play
        tap = LogEntry(f"tap{number}", at, any_action(data, seen, at, absent))
        played.append(tap)
        phone.queue.append(tap)
        if phone.online:
            arrived += phone.queue
            phone.knows, phone.queue = list(arrived), []
    return played, [*arrived, *phones[0].queue, *phones[1].queue]


def any_action(data, seen, at, absent):
    def pick(among):
        return data.draw(st.sampled_from(sorted(among)))

    kinds = [*KINDS, "reseat", *(MONEY_KINDS if Feature.MONEY in seen.features else ())]
    kind, left = data.draw(st.sampled_from(kinds)), set(seen.seats)
    if kind in MONEY_KINDS:
        return money_action(kind, seen, pick)
    if kind == "reseat":
        return actions.Reseat(pick(left), TableSeat(pick([1, 2]), pick(range(1, 9))))
    if kind == "knockout" and not seen.over:
        by = pick(left)
        going = {pick(left - {by}) for _ in range(pick([1, 1, 1, 2]))}
        outs = (actions.Out(each, by, len(seen.bought("rebuy", each))) for each in sorted(going))
        return actions.Knockout(tuple(outs))
    if kind == "undo" and seen.exits:
        return actions.Undo(cancels=seen.exits[-1].ids)
    if kind in ("undo", "clock") and seen.jump and data.draw(st.booleans()):
        return actions.Undo(cancels=(seen.jump.action_id,))
    if kind == "moved" and seen.waiting_moves:
        return actions.Moved(seen.waiting_moves)
    if kind == "arrival" and absent:
        return actions.Arrival((pick(absent),))
    if kind == "removal":
        return actions.Removal(pick(left))
    if kind == "hand":
        return actions.Hand(pick(seen.entrants), pick(HANDS), data.draw(st.booleans()))
    if kind in ("count", "knockout") and seen.over:
        return actions.Count({each: pick([100, 2500]) for each in sorted(left)})
    return actions.Timing(pick(Press), seen.clock_at(at).index)


def money_action(kind, seen, pick):
    standing = [each.ids for each in (*seen.purchases, seen.agreement) if each]
    if kind == "undo_money" and standing:
        return actions.Undo(cancels=pick(standing))
    if kind == "deal":
        prizes = dict.fromkeys(seen.seats, 0) | {pick(seen.seats): left_to_win(seen)}
        stacks = {each: pick([100, 2500]) for each in sorted(seen.seats)}
        return actions.Deal(prizes, stacks, plays_on=pick([False, True]))
    player = pick([*seen.entrants, *[each.player for each in seen.gone] * 4])
    if kind in ("rebuy", "addon"):
        return actions.Buy(actions.Item(kind), player, len(seen.bought(kind, player)))
    return actions.Pay(player, seen.cost(player))


def first_taps(played):
    """Who is out, first to last, worked out with none of the rules.

    It holds for a game to a winner, in which nobody arrives or is taken out.
    """
    undone = {each for tap in played for each in getattr(tap.action, "cancels", ())}
    out = []
    for tap in played:
        if isinstance(tap.action, actions.Knockout) and tap.id not in undone:
            named = {each for one in tap.action.outs for each in (one.player, one.by)}
            if named.isdisjoint(out):
                out += [each.player for each in reversed(tap.action.outs)]
    return out
