from django import template

from leagues.access import Reader, is_head_office
from leagues.office.queries.guide import SetupGuide, guide_is_offered, setup_guide

register = template.Library()


@register.filter
def offered_guide(reader: Reader) -> SetupGuide | None:
    return setup_guide() if is_head_office(reader) and guide_is_offered() else None
