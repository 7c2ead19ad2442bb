"""Converting a finished live game to a result."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal

from leagues.live.rules.actions import Deal, Item
from leagues.live.rules.applying import still_playing
from leagues.live.rules.play import Play, conflict
from leagues.sheets.names import name_key
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from pubpoker.shared.problems import Refused
from scoring.money import balance, in_name_order
from scoring.results import Result


def require_ready(play: Play) -> None:
    if not play.over:
        raise Refused(still_playing(play))
    if not play.ready:
        raise Refused(conflict("no_chips", "Count the survivors' chips first.", "stacks"))


def as_proposed(
    play: Play,
    names: Mapping[str, str],
    played_on: date | None = None,
    number: int | None = None,
    tied: Collection[str] = (),
) -> ProposedGame:
    """A draw counts only while its winner is among those `tied` for the best hand."""
    order = play.order
    line_of = {each.player: index for index, each in enumerate(order)}
    counts = _knockout_counts(play)
    lines = tuple(
        Line(
            names.get(each.player),
            each.place,
            player=each.player,
            knocked_out_by=line_of.get(each.by or ""),
            chips=play.stacks.get(each.player),
            hands=tuple(cards for player, cards in play.hands if player == each.player),
            won_draw=each.player == play.won_draw and each.player in tied,
            rebuys=len(play.bought(Item.REBUY, each.player)),
            addons=len(play.bought(Item.ADDON, each.player)),
            knockouts=counts.get(each.player),
        )
        for each in order
    )
    game = ProposedGame(played_on, lines, number, play.dead_chips)
    return _with_deal(game, play, play.agreement.deal, names) if play.agreement else game


def as_result(game: ProposedGame) -> Result:
    return game.as_result([line.player for line in game.lines])


def is_preview_of(proposal: Proposal, game: ProposedGame) -> bool:
    """False once someone has changed by hand what the live game recorded."""
    if len(proposal.games) != 1:
        return False
    (previewed,) = proposal.games
    return as_result(previewed) == as_result(with_additions(game, previewed))


def with_additions(game: ProposedGame, previewed: ProposedGame) -> ProposedGame:
    """With what only its preview can be given: bonuses, a weight and a title."""
    given = {line.player: line for line in previewed.lines}
    pairs = ((line, given.get(line.player, line)) for line in game.lines)
    lines = tuple(replace(new, bonus=old.bonus, bonus_label=old.bonus_label) for new, old in pairs)
    return replace(
        game, lines=lines, weight=previewed.weight, title=previewed.title, stated=previewed.stated
    )


def _knockout_counts(play: Play) -> dict[str, Decimal]:
    """Only for those who put out someone who then rebought, as no placing records that."""
    reversed_ = Counter(each.collector for each in play.purchases if each.collector)
    final = Counter(each.by for each in play.gone)
    return {player: Decimal(count + final[player]) for player, count in reversed_.items()}


def _with_deal(
    game: ProposedGame, play: Play, deal: Deal, names: Mapping[str, str]
) -> ProposedGame:
    """Those who were out before the deal keep the prizes of their places."""
    result = in_name_order(as_result(game), lambda player: name_key(names.get(player, "")))
    accounts = zip(result.finishes, balance(result, play.money).accounts, strict=True)
    prizes = {finish.player or "": account.prize_pence for finish, account in accounts}
    prizes |= deal.prizes
    prizes[play.order[0].player] += deal.to_play_for_pence
    lines = (replace(line, prize_pence=prizes[line.player or ""]) for line in game.lines)
    return replace(game, lines=tuple(lines), deal=True)
