from collections import Counter
from collections.abc import Mapping

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leagues.access import Reader, organised_by
from leagues.models import League, Player
from leagues.queries.names import page_labels
from pubpoker.shared.folding import fold

register = template.Library()

_SHARED_NAMES = "_shared_league_names"


@register.filter
def called_in(player: Player, league: League | None) -> str:
    """The player's name, told apart from any namesake's in that league."""
    return called_among(player, page_labels(league) if league else None)


@register.filter
def called_among(player: Player, labels: Mapping[str, str] | None) -> str:
    """The same on a page that lists players of many leagues, given its `labels_across`."""
    return (labels or {}).get(player.pk, player.name)


@register.filter
def link_in(player: Player, league: League | None) -> SafeString:
    """A link to their page, which opens on that league."""
    path = player.get_absolute_url() + (f"?league={league.pk}" if league else "")
    link = '<a class="name" href="{}" data-choice="{}"><bdi>{}</bdi></a>'
    return format_html(link, path, player.pk, called_in(player, league))


@register.filter
def name_for(league: League, reader: Reader) -> str:
    """The league's name, and where it is if the reader organises another of that name."""
    if _SHARED_NAMES not in vars(reader):
        names = Counter(map(fold, organised_by(reader).values_list("name", flat=True)))
        vars(reader)[_SHARED_NAMES] = {name for name, count in names.items() if count > 1}
    return league.label if fold(league.name) in vars(reader)[_SHARED_NAMES] else league.name
