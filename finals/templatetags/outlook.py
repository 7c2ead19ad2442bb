"""What the leagues' pages say of who is through."""

from django import template
from django.utils.html import format_html

from finals.queries.outlook import Outlook, outlook_of
from finals.rules.outlook import Verdict
from leagues.models import Player

register = template.Library()
register.simple_tag(outlook_of)
register.filter("prospect_of", Outlook.prospect_of)

BADGES = {
    verdict: format_html('<span class="badge {}">{}</span>', look, words)
    for verdict, look, words in [
        (Verdict.CERTAIN, "gold", "Certain"),
        (Verdict.IN_THE_PLACES, "published", "In the places"),
        (Verdict.RESERVE, "", "Reserve"),
        (Verdict.OUT_OF_REACH, "upcoming", "Out of reach"),
        (Verdict.UNAVAILABLE, "", "Passed over"),
    ]
}


@register.filter
def badge_for(outlook: Outlook, player: Player) -> str:
    return BADGES.get(outlook.verdicts[player.pk], "")
