"""A member's personal link, with which they act in their club without an account."""

from django.urls import reverse

from leagues.clubs.models import Member
from leagues.models import League
from pubpoker.shared.links import RowSigner

_SIGNER = RowSigner[Member](lambda each: f"member:{each.link_salt}", id_field="entry__player_id")


def link_path(member: Member) -> str:
    """Empty while they have no link."""
    if not member.link_salt:
        return ""
    return reverse("personal-link", args=[member.entry.league_id, _SIGNER.sign(member)])


def linked_member(token: str, league: League) -> Member | None:
    members = Member.objects.acting().filter(entry__league=league).exclude(link_salt="")
    return _SIGNER.find(token, members)


def is_personal_link(token: str, league: League, **_: object) -> bool:
    return linked_member(token, league) is not None
