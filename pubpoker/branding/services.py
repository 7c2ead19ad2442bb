"""Changing the company's name, logo, colour, introduction and contact."""

import re
from typing import IO

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import transaction

from pubpoker.audit.services import Action
from pubpoker.branding.models import DEFAULT_NAME, ONLY_ID, Brand
from pubpoker.branding.rules.colours import DEFAULT_COLOUR, tidy_colour
from pubpoker.ids import new_id
from pubpoker.pictures.cleaning import CleanPicture, clean_picture
from pubpoker.pictures.services import replace_picture
from pubpoker.shared.problems import Problem, Refused

BRAND_CHANGED = Action("brand.changed", "changed the company's {fields}")

FIELDS = ("name", "colour", "about", "contact")
"""What `change_brand` takes."""
LOGO_SIDE = 512
"""In pixels. Every page loads it, and no icon is larger."""
NOT_A_COLOUR = Problem("invalid", "Give a colour as six digits and letters: #1a4fa0.", "colour")
UNFIT_NAME = Problem("invalid", "A name cannot hold “=?” or a control character.", "name")
_UNFIT_FOR_MAIL = re.compile(r"=\?|[\x00-\x1f\x7f-\x9f]")
"""In a header, `=?` starts encoded text, which a mail program would turn into something else."""


@transaction.atomic
def change_brand(*, actor: AbstractBaseUser | None, **fields: str) -> Brand:
    """Sets those of `FIELDS` that are given. An empty one goes back to its default."""
    brand = _locked()
    tidied = {name: _tidied(name, typed) for name, typed in fields.items()}
    changed = [name for name, value in tidied.items() if value != getattr(brand, name)]
    for name in changed:
        setattr(brand, name, tidied[name])
    if changed:
        _check(brand)
        _save(brand, actor, changed)
    return brand


def clean_logo(file: IO[bytes]) -> CleanPicture:
    return clean_picture(file, LOGO_SIDE)


@transaction.atomic
def set_logo(*, actor: AbstractBaseUser | None, picture: CleanPicture | None = None) -> Brand:
    """With no picture, the logo is removed."""
    brand = _locked()
    if replace_picture(brand, "logo", picture):
        _save(brand, actor, ["logo"])
    return brand


def _locked() -> Brand:
    return Brand.objects.select_for_update().get_or_create(pk=ONLY_ID)[0]


def _tidied(field: str, typed: str) -> str:
    one_line = " ".join(typed.split())
    match field:
        case "name":
            if _UNFIT_FOR_MAIL.search(one_line):
                raise Refused(UNFIT_NAME)
            return one_line or DEFAULT_NAME
        case "colour":
            if colour := tidy_colour(one_line or DEFAULT_COLOUR):
                return colour
            raise Refused(NOT_A_COLOUR)
        case "about":
            return "\n".join(typed.strip().splitlines())
        case "contact":
            return one_line
    raise TypeError(f"A brand has no {field}.")


def _check(brand: Brand) -> None:
    try:
        brand.clean_fields()
    except ValidationError as error:
        found = error.message_dict.items()
        raise Refused(*(Problem("invalid", texts[0], name) for name, texts in found)) from None


def _save(brand: Brand, actor: AbstractBaseUser | None, changed: list[str]) -> None:
    brand.revision = new_id()
    brand.save()
    BRAND_CHANGED.record(actor, fields=", ".join(changed))
