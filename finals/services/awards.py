"""The seats and prizes that a regional's recorded order wins."""

from collections.abc import Sequence

from finals.models import Award, Final
from finals.rules.prizes import Prize, national_seats, share_out


def national_of(regional: Final) -> Final:
    if regional.national is None:
        raise ValueError(f"{regional} is not a regional.")
    return regional.national


def qualifiers(regional: Final) -> int:
    """The seats first awarded. Withdrawals and no-shows never lower it."""
    return regional.seats.filter(first_awarded=True).count()


def seats_to_win(regional: Final) -> int:
    return national_seats(qualifiers(regional), regional.championship.rules)


def prizes_for(regional: Final, order: Sequence[str]) -> list[Prize]:
    return share_out(
        order,
        seats_to_win(regional),
        f"A seat at the {national_of(regional).get_month_display()} national",
        regional.prizes,
        set(regional.already_seated),
    )


def write_awards(regional: Final, *, afresh: bool) -> list[Prize]:
    """Unless `afresh`, those who have an award keep their turn, whatever the order now says."""
    places = dict(regional.finishers.values_list("player", "place"))
    if not afresh:
        places = dict(regional.awards.order_by("pk").values_list("player", "place")) | places
    prizes = prizes_for(regional, list(places))
    regional.awards.all().delete()
    Award.objects.bulk_create(
        Award(
            regional=regional,
            player_id=each.player,
            place=places[each.player],
            kind=each.kind,
            label=each.label,
        )
        for each in prizes
    )
    return prizes
