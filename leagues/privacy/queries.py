"""All that is kept about one player, as a workbook."""

from django.db.models import QuerySet
from django.http import HttpResponse

from leagues import access, signals
from leagues.models import League, Placing, Player
from leagues.queries.tables import DROPPED
from pubpoker.accounts.models import User
from pubpoker.shared.exports import Rows, Table, download


def personal_file(player: Player, reader: User) -> HttpResponse:
    """A home league gets nothing from a league that it could not look up."""
    leagues = (
        League.objects.all() if access.is_player(player, reader) else access.listed_for(reader)
    )
    tables = [make(player, leagues) for make in (_leagues, _games, _seasons)]
    tables += signals.personal_data.collect(player=player, leagues=leagues)
    return download(player.name, "xlsx", _details(player), *tables)


def _details(player: Player) -> Table:
    rows: Rows = [
        ["Name", player.name],
        ["Birth date", player.born_on],
        ["E-mail address", player.email],
        ["Phone", player.phone],
        ["Home league", player.home_league.name],
        ["Confirmed as an adult on", player.adult_confirmed_at.date()],
        ["Found by search", player.searchable],
        ["Results by e-mail", player.wants_results],
        ["Account", player.account.email if player.account else None],
    ]
    return Table("Details", ["Detail", "Value"], rows)


def _leagues(player: Player, leagues: QuerySet[League]) -> Table:
    entries = player.roster_entries.filter(league__in=leagues).select_related("league")
    rows: Rows = (
        [
            each.league.name,
            each.active,
            each.guest,
            each.note,
            ", ".join(map(str, each.aliases.all())),
        ]
        for each in entries.prefetch_related("aliases")
    )
    return Table("Leagues", ["League", "Still plays", "Guest", "Note", "Other names"], rows)


def _games(player: Player, leagues: QuerySet[League]) -> Table:
    placings = Placing.objects.filter(entry__player=player, entry__league__in=leagues)
    columns = {
        "League": "entry__league__name",
        "Date": "game__played_on",
        "Status": "game__status",
        "Place": "place",
        "Points": "points",
        "Chips": "chips",
    }
    if placings.filter(dropped=True).exists():
        columns[DROPPED] = "dropped"
    rows = placings.order_by("game__played_on", "game__number").values_list(*columns.values())
    return Table("Games", list(columns), rows)


def _seasons(player: Player, leagues: QuerySet[League]) -> Table:
    standings = player.standings.filter(season__league__in=leagues).order_by("season__starts_on")
    rows = standings.values_list(
        "season__league__name", "season__starts_on", "rank", "played", "points"
    )
    return Table("Seasons", ["League", "From", "Rank", "Games", "Points"], rows)
