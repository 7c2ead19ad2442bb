"""A club's settings, and which parts of club life it has."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from leagues.access import Power
from leagues.clubs.access import Actor
from leagues.clubs.models import Club
from leagues.clubs.queries.clubs import current_book
from leagues.clubs.rules.fixtures import check_country
from leagues.clubs.rules.parts import OPTIONAL_PARTS, Part, parts_of
from leagues.clubs.services.clubs import lock_club
from leagues.clubs.services.kitty import open_past_kitties
from leagues.models import League
from leagues.services.persistence import save_fields
from leagues.services.weeks import follow_usual_night
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused, refuse_if

CLUB_CHANGED = Action("club.changed", "changed the club settings of {league}: {fields}")


@transaction.atomic
def change_club(*, actor: Actor, **fields: Any) -> Club:
    """`fields` are the club's own, a switch for each optional part, and the league's `plays_on`.

    Switching a part off hides it, and deletes nothing.
    """
    actor.require(Power.GOVERN)
    league = actor.league
    was_new = Club.of(league)._state.adding
    club = lock_club(league)
    league.refresh_from_db(fields=["club_parts", "plays_on"])
    switches = {part: fields.pop(part) for part in OPTIONAL_PARTS if part in fields}
    night = fields.pop("plays_on", league.plays_on)
    if night != league.plays_on and league.feeds_finals and actor.power < Power.HEAD_OFFICE:
        detail = "Ask head office to set a pub's usual night."
        raise Refused(Problem("head_office_only", detail, "plays_on", conflict=True))
    if "country" in fields:
        fields["country"] = fields["country"].upper()
        refuse_if(check_country(fields["country"]))
    night_before = league.plays_on
    changes = [
        save_fields(league, {"club_parts": _chosen(league, switches, night), "plays_on": night}),
        save_fields(club, fields),
    ]
    follow_usual_night(league, was=night_before)
    if Part.KITTY in league.club_parts:
        open_past_kitties(league)
    if changed := ", ".join(filter(None, changes)) or ("first set" if was_new else ""):
        CLUB_CHANGED.record(actor.user, league=league, fields=changed)
    return club


def _chosen(league: League, switches: Mapping[Part, bool], night: int | None) -> list[str]:
    in_book, chosen = parts_of(current_book(league).features), set(league.club_parts)
    for part, is_on in switches.items():
        if part in in_book:
            if not is_on:
                detail = "It is part of this league's rule book. You can hide the whole club."
                raise Refused(Problem("in_book", detail, part.value, conflict=True))
        elif not is_on:
            chosen.discard(part)
        elif part == Part.FIXTURES and night is None:
            raise Refused(Problem("required", "Fixtures need the usual night.", "plays_on"))
        else:
            chosen.add(part.value)
    return sorted(chosen)
