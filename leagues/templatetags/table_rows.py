"""A table's rows and their parts. From a template, they took a third of the page's time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache

from django import template
from django.core.paginator import Page
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from leagues.models import Game
from leagues.queries.tables import GameRow, RecentResult, SeasonPage, TableRow
from leagues.rules.figures import Figures
from leagues.templatetags.names import link_in
from pubpoker.pages.components import avatar
from pubpoker.pages.tags import day
from pubpoker.shared.paths import path_to
from pubpoker.shared.phrases import counted, listed, ordinal, points
from scoring.casa import BOUNTY
from scoring.results import Part
from scoring.scheme import Feature

register = template.Library()

_ROW = """
<tr{qualifying}>
  <td class="rank">{rank}{movement}</td>
  <th scope="row"><div class="person">{avatar}<div>
    <div class="who">{name} <div class="facts">{badge}{guest} {brief}{form}</div></div>{tie}
  </div></div></th>
  {numbers}<td class="number"><a class="explain" href="{sum}">{total}</a></td>
</tr>"""
_BRIEF = '<span class="note on-phones">{} {}</span> '
_NUMBER = '<td class="number by-week">{}</td> '
_TIE = ' <p class="note tie">{}</p>'
_QUALIFYING = SafeString(' class="qualifying"')
_GUEST = SafeString('<span class="badge">Guest</span>')
_NOTHING = SafeString()


@register.simple_tag
def standing_rows(
    page: Page[TableRow],
    table: SeasonPage,
    figures: Figures,
    *,
    badges: Mapping[str, str],
    last_place: int,
) -> SafeString:
    """`badges` are by player. Ranks down to `last_place` are above the gold line."""
    season, main, others, brief = table.season, figures.main, figures.others, figures.in_brief
    has_chips = Feature.CHIPS in season.book.features

    def cells(row: TableRow) -> dict[str, object]:
        standing, player = row.standing, row.player
        chips = [points(standing.chips)] if has_chips else []
        numbers = [*chips, standing.played, *(each.text(standing) for each in others)]
        in_brief = [(each.heading, each.text(standing)) for each in brief]
        return {
            "qualifying": _QUALIFYING if standing.rank <= last_place else _NOTHING,
            "rank": rank_chip(standing.rank, row.shares_rank),
            "movement": movement(row.climb),
            "avatar": avatar(player.name),
            "name": link_in(player, season.league),
            "badge": badges.get(player.pk) or _NOTHING,
            "guest": _GUEST if player.pk in table.guests else _NOTHING,
            "brief": format_html_join("", _BRIEF, in_brief) if brief else _NOTHING,
            "form": form_guide(row.form),
            "tie": format_html(_TIE, standing.tie_note) if standing.tie_note else _NOTHING,
            "numbers": _number_cells(*numbers),
            "sum": path_to("season-player", season.pk, player.pk),
            "total": main.text(standing),
        }

    return format_html_join("", _ROW, map(cells, page.object_list))


@lru_cache
def _number_cells(*numbers: object) -> SafeString:
    return format_html_join("", _NUMBER, zip(numbers))


@register.filter
@lru_cache
def rank_chip(rank: int, is_shared: bool) -> SafeString:
    look = "chip gold" if rank == 1 else "chip"
    return format_html('<span class="{}">{}{}</span>', look, "=" if is_shared else "", rank)


@register.filter
@lru_cache
def movement(climb: int | None) -> str:
    if climb is None:
        return format_html('<span class="move up">{}</span>', "new")
    if not climb:
        return ""
    arrow = '<span class="icon icon-{0}"></span>'
    mark = '<span class="move {0}" role="img" aria-label="{0} {1}">' + arrow + "{1}</span>"
    return format_html(mark, "up" if climb > 0 else "down", abs(climb))


@register.filter
def form_guide(form: Sequence[RecentResult]) -> str:
    if not form:
        return ""
    words, pips = zip(*map(_pip, form), strict=True)
    guide = '<span class="form" role="img" aria-label="Latest finishes, oldest first: {}">{}</span>'
    return format_html(guide, ", ".join(words), mark_safe("".join(pips)))  # noqa: S308


@lru_cache
def _pip(result: RecentResult) -> tuple[str, SafeString]:
    pip = '<b class="{}">{}</b>'
    if not result.played:
        return "missed", format_html(pip, "missed", "–")
    if result.place is None:
        return "unplaced", format_html(pip, "played", "×")
    kind = "won" if result.place == 1 else "podium" if result.podium else "played"
    return ordinal(result.place), format_html(pip, kind, result.place)


@register.filter
def game_link(game: Game) -> SafeString:
    """By its date, for the whole of a list's row."""
    words = day(game.played_on) + (f", game {game.number}" if game.numbered else "")
    return format_html('<a class="stretched" href="{}">{}</a>', game.get_absolute_url(), words)


@register.filter
def outcome(row: GameRow) -> SafeString:
    won = "Won by <bdi>{winners}</bdi> · " if row.winners else ""
    return format_html(won + "{size}&nbsp;played", winners=listed(row.winners), size=row.players)


@register.filter
def spelled_out(parts: Iterable[Part]) -> str:
    """The sum behind a score. Its bounties are added up first."""
    terms: defaultdict[str, list[Decimal]] = defaultdict(list)
    for part in parts:
        terms[part.label].append(part.points)
    labels = {BOUNTY: counted(len(terms.get(BOUNTY, ())), "bounty", "bounties")}
    written = ""
    for label, each in terms.items():
        total = sum(each, Decimal(0))
        if written:
            written += " − " if total < 0 else " + "
            total = abs(total)
        written += f"{points(total)} ({labels.get(label, label)})"
    return written
