from leagues.models import League, Membership
from pubpoker.outbox.services import queue_mail
from pubpoker.shared.links import absolute


def tell_organisers(league: League, key: str, template: str, path: str, **context: object) -> None:
    organisers = league.memberships.filter(role=Membership.Role.ORGANISER)
    addresses = organisers.values_list("user__email", flat=True)
    context |= {"league": league.label, "league_id": league.pk, "link": absolute(path)}
    queue_mail(key, addresses, template, **context)
