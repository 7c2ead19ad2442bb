"""Made-up postcodes, positions and pictures for the pubs."""
# ruff: noqa: S311 - fixed seeds give the same places each time, and nothing is secret

from io import BytesIO
from random import Random
from typing import Any

from PIL import Image, ImageDraw

from pubpoker.pictures.cleaning import CleanPicture, clean_picture
from pubpoker.shared.lettering import font

PAINTS = ["#17402f", "#5a1f24"]
LAMPLIGHT = "#f3c969"


def whereabouts(number: int, town: str) -> dict[str, Any]:
    """Somewhere inland in England. No real postcode begins with Q."""
    random = Random(town)
    return {
        "postcode": f"Q{town[0]}{number % 30 + 1} {random.randint(1, 9)}AB",
        "latitude": round(random.uniform(51.3, 54.2), 5),
        "longitude": round(random.uniform(-2.5, -0.6), 5),
    }


def pub_front(name: str, number: int) -> CleanPicture:
    """A drawing of a pub at dusk, with its name over the door."""
    picture = Image.new("RGB", (1200, 600), "#26344f")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((150, 0, 1050, 540), "#8a4f3a")
    pen.rectangle((130, 190, 1070, 540), PAINTS[number % len(PAINTS)])
    pen.rectangle((0, 540, 1200, 600), "#3a3f45")
    for left in (230, 530, 830):
        pen.rectangle((left, 30, left + 140, 150), LAMPLIGHT, "#f6f1e5", 8)
    for left in (190, 350, 710, 870):
        pen.rectangle((left, 320, left + 140, 480), LAMPLIGHT, "#1a1410", 8)
    pen.rounded_rectangle((535, 320, 665, 540), 50, "#1a1410", corners=(True, True, False, False))
    pen.text((600, 250), name.upper(), LAMPLIGHT, font(64, "Bold"), anchor="mm")
    file = BytesIO()
    picture.save(file, "PNG")
    file.seek(0)
    return clean_picture(file)
