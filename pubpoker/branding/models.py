from django.db import models

from pubpoker.branding.rules.colours import DEFAULT_COLOUR
from pubpoker.ids import ID_LENGTH
from pubpoker.pictures.models import Picture, picture_path
from pubpoker.shared.models import QuickModel
from pubpoker.shared.prepared import by_key

DEFAULT_NAME = "Pub Poker"
MAX_ABOUT = 500
ONLY_ID = 1


class Brand(QuickModel):
    """There is one row, or none until head office first changes something."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID, editable=False)
    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    colour = models.CharField(max_length=7, default=DEFAULT_COLOUR)
    about = models.TextField(max_length=MAX_ABOUT, blank=True)
    contact = models.CharField(max_length=120, blank=True)
    logo = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    revision = models.CharField(
        max_length=ID_LENGTH,
        blank=True,
        editable=False,
        help_text="New with each change. It is random, so a restored site repeats none.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ID), name="one_brand")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Brand":
        """In one query. With no row it gives the defaults, and saves nothing."""
        return by_key(_BRANDS, ONLY_ID) or cls()

    @property
    def is_named(self) -> bool:
        return self.name != DEFAULT_NAME

    @property
    def has_own_colour(self) -> bool:
        return self.colour != DEFAULT_COLOUR

    @property
    def has_own_look(self) -> bool:
        return self.is_named or self.has_own_colour or bool(self.logo_id)

    @property
    def logo_path(self) -> str:
        return picture_path(self.logo_id)


_BRANDS = Brand.objects.all()
