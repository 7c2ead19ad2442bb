"""A member's personal link. It is signed, and stored nowhere."""

from django.core import signing
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from leagues.clubs.models import Member
from leagues.models import League


def token_of(member: Member) -> str:
    signer = signing.Signer(salt=f"member:{member.link_salt}", sep=".")
    return signer.sign(member.entry.player_id)


def link_path(member: Member) -> str:
    """Empty while they have no link."""
    if not member.link_salt:
        return ""
    return reverse("personal-link", args=[member.entry.league_id, token_of(member)])


def linked_member(token: str, league: League) -> Member | None:
    members = Member.objects.acting().filter(entry__league=league).exclude(link_salt="")
    member = members.filter(entry__player=token.partition(".")[0]).first()
    return member if member and constant_time_compare(token, token_of(member)) else None


def opens(token: str, league: League, **_: object) -> bool:
    return linked_member(token, league) is not None
