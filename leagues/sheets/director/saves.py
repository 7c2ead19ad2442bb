"""A save's result. It stores no places, so they come from the times at which players went out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from decimal import Decimal

from leagues.sheets.director import schema
from leagues.sheets.director.files import open_save
from leagues.sheets.director.setup import Blinds, Setup
from leagues.sheets.director.tournament import (
    Entrant,
    SavedTournament,
    TournamentSheet,
    give_places,
)
from leagues.sheets.limits import MAX_CELL_LENGTH, MAX_PLAYERS
from leagues.sheets.names import name_key, tidy_name
from leagues.sheets.sheet import Row
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem

_AT_THE_END = 2**62


def save_sheet(text: str, within: str = "") -> TournamentSheet:
    save = open_save(text)
    players, chops = save.players.players, save.players.chops.chops
    of = f" of {within}" if within else ""
    names = _names(players)
    wheres = {key: f"Player {number}{of}" for number, key in enumerate(players, 1)}
    entrants = {key: Entrant(names[key], wheres[key]) for key in players if players[key].buyins}
    for key, entrant in entrants.items():
        _follow(entrant, players[key], entrants)
    deals = [
        {entrants[key]: portion for key, portion in chop.portions.items() if key in entrants}
        for chop in chops[:MAX_PLAYERS]
    ]
    still_in = {each for each in entrants.values() if each.out_at is None}
    if any(deal.keys() == still_in for deal in deals):
        for entrant in still_in:
            entrant.out_at = _AT_THE_END
    ranks = {each: portion.relative_rank for deal in deals for each, portion in deal.items()}
    give_places(list(entrants.values()), ranks)

    title = tidy_name(save.title[:MAX_CELL_LENGTH])
    tournament = SavedTournament("a save of The Tournament Director", list(entrants.values()))
    if save.start_time:
        tournament.started = datetime.fromtimestamp(save.start_time // 1000, UTC)
    tournament.titles, tournament.setup = [title], _setup(save)
    tournament.warnings += _award(save.prizes.prizes, entrants, deals)
    tournament.read.add(f"Title{of}")
    lines = [Row(f"Title{of}", 0, (title or "Untitled",))]
    for number, key in enumerate(players, 1):
        said = names[key] if key in entrants else f"{names[key]} never bought in"
        lines.append(Row(wheres[key], number, (said or "?",)))
    return TournamentSheet(tuple(lines), tuple(lines), tournament=tournament)


def _names(players: Mapping[str, schema.Player]) -> dict[str, str]:
    """The nickname, or the full name of anyone who has none or shares theirs."""
    nicknames = Counter(name_key(each.name.nickname) for each in players.values() if each.buyins)
    names = {}
    for key, player in players.items():
        nickname = tidy_name(player.name.nickname)
        full = tidy_name(f"{player.name.firstname} {player.name.lastname}")
        is_shared = nicknames[name_key(nickname)] > 1
        names[key] = (full if full and (is_shared or not nickname) else nickname)[:MAX_CELL_LENGTH]
    return names


def _follow(entrant: Entrant, player: schema.Player, entrants: Mapping[str, Entrant]) -> None:
    entrant.rebuys, entrant.addons = len(player.buyins) - 1, len(player.add_ons)
    entrant.bonus = _exact(player.points_adjustment)
    entrant.extra_knockouts = _exact(player.hits_adjustment)
    for bust in (entry.bust_out for entry in player.buyins if entry.bust_out):
        keys = [bust.collectors] if isinstance(bust.collectors, str) else bust.collectors
        entrant.exits.append(_among(entrants, keys))
    if last := player.buyins[-1].bust_out:
        entrant.out_at = last.time


def _among(entrants: Mapping[str, Entrant], keys: Iterable[str | None]) -> list[Entrant]:
    return [entrants[key] for key in dict.fromkeys(keys) if key and key in entrants]


def _award(
    prizes: Iterable[schema.Prize],
    entrants: Mapping[str, Entrant],
    deals: Iterable[Mapping[Entrant, schema.Portion]],
) -> Iterator[Problem]:
    """A chop pools the prizes of the places that it covers."""
    unshared = [prize for prize in prizes if prize.calculated_amount > 0][:MAX_PLAYERS]
    for deal in filter(None, deals):
        first = min(each.place for each in deal)
        covered = range(first, first + len(deal))
        pool = sum(_exact(each.calculated_amount) for each in unshared if each.place in covered)
        unshared = [each for each in unshared if each.place not in covered]
        if not pool:
            continue
        amounts = {each: _exact(portion.cash_real) for each, portion in deal.items()}
        if sum(amounts.values()) != pool:
            amounts = {each: _exact(portion.cash_percent) for each, portion in deal.items()}
        if min(amounts.values()) < 0 or not any(amounts.values()):
            amounts = dict.fromkeys(deal, Decimal(1))
        _share(Decimal(pool), amounts)
        names, where = listed([each.name for each in deal]), next(iter(deal)).where
        detail = f"{where}: {names} chopped, and their winnings come from its shares. Check them."
        yield Problem("chop", detail)
    for prize in unshared:
        winners = _among(entrants, prize.awarded_to_players)
        _share(_exact(prize.calculated_amount), dict.fromkeys(winners, Decimal(1)))


def _share(amount: Decimal, shares: Mapping[Entrant, Decimal]) -> None:
    total = sum(shares.values())
    for entrant, share in shares.items():
        entrant.winnings = (entrant.winnings or 0) + amount * share / total


def _setup(save: schema.Save) -> Setup | None:
    players = [each for each in save.players.players.values() if each.buyins]
    buy_in = _usual(each.buyins[0] for each in players) or schema.Purchase()
    rebuy = _usual(entry for each in players for entry in each.buyins[1:])
    addon = _usual(entry for each in players for entry in each.add_ons)
    written = save.financials.points_for_playing
    by_place = {
        prize.place: _exact(prize.calculated_points)
        for prize in save.prizes.prizes
        if prize.place and prize.place <= MAX_PLAYERS and prize.calculated_points
    }
    setup = Setup(
        save.start_time,
        len(players),
        formula=(
            written.text if isinstance(written, schema.Formula) else str(written or "")
        ).strip(),
        places=tuple(by_place.get(n + 1, Decimal(0)) for n in range(max(by_place, default=0))),
        per_knockout=_exact(save.financials.points_for_hit),
        attendance=_exact(buy_in.points),
        buy_in=_exact(buy_in.amount),
        rebuy=_price(rebuy, save.financials.rebuys),
        addon=_price(addon, save.financials.add_ons),
        levels=tuple(
            Blinds(*map(_exact, (each.minutes, each.small_blind, each.big_blind, each.ante)))
            for each in save.levels.levels
        ),
        starting_chips=int(buy_in.chips),
    )
    return setup if setup.has_points or setup.levels else None


def _usual(purchases: Iterable[schema.Purchase]) -> schema.Purchase | None:
    terms = Counter((each.amount, each.chips, each.points) for each in purchases)
    return schema.Purchase(*terms.most_common(1)[0][0]) if terms else None


def _price(paid: schema.Purchase | None, sale: schema.Sale) -> Decimal | None:
    """What was paid or, on a night when nobody bought one, what was asked."""
    if paid:
        return _exact(paid.amount)
    is_on_sale = sale.allow and 0 <= sale.def_index < len(sale.profiles)
    return _exact(sale.profiles[sale.def_index].fee) if is_on_sale else None


def _exact(number: float) -> Decimal:
    return Decimal(int(number) if number == int(number) else str(number))
