"""The seats and prizes that a regional's recorded order wins."""

from dataclasses import asdict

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


def write_awards(regional: Final) -> list[Prize]:
    prizes = share_out(
        list(regional.finishers.values_list("player", flat=True)),
        seats_to_win(regional),
        f"A seat at the {national_of(regional).get_month_display()} national",
        regional.prizes,
        set(regional.already_seated),
    )
    regional.awards.all().delete()
    rows = [asdict(prize) for prize in prizes]
    Award.objects.bulk_create(
        Award(regional=regional, player_id=row.pop("player"), **row) for row in rows
    )
    return prizes
