from django.urls import reverse

from pubpoker.branding import addresses
from pubpoker.branding.services import change_brand, clean_logo, set_logo
from tests.access import EVERYONE, OFFICE, Route, office
from tests.pictures import picture_file

NOT_OF_A_LEAGUE = "brand-stylesheet brand-icon brand-mark manifest"
AUDIENCES = [(EVERYONE, NOT_OF_A_LEAGUE), (OFFICE, "brand logo remove-logo")]
ROUTES = [
    Route("POST company/logo/", office(400), {}),
    Route("DELETE company/logo/", office(204)),
]
ACTIONS = "brand."


def ids(fixture):
    return {}


def act(fixture):
    actor = fixture("office")
    change_brand(actor=actor, name="Northern Poker", colour="#a3162a", contact="0113 496 0000")
    return set_logo(actor=actor, picture=clean_logo(picture_file()))


def pages(fixture):
    brand = act(fixture)
    return {
        **{name: reverse(name) for name in ("brand", "logo", "remove-logo", "manifest")},
        "brand-stylesheet": addresses.stylesheet_path(brand),
        "brand-icon": addresses.icon_path(brand),
        "brand-mark": addresses.mark_path(brand),
    }
