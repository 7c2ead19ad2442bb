from django import template

from finals.links import offer_link
from finals.models import Final, Offer
from pubpoker.shared.links import absolute

register = template.Library()
register.simple_tag(offer_link)


@register.simple_tag
def offers_with(ids: list[str]) -> list[Offer]:
    """Mail holds only ids, and is written out with the names and links of the day."""
    return list(
        Offer.objects.filter(pk__in=ids).select_related("player", "final", "league", "seat")
    )


@register.simple_tag
def final_link(final: Final) -> str:
    return absolute(final.get_absolute_url())
