"""CASA's honours from before the site, and its organisation."""

from django.db import models
from django.db.models import F, Q

from leagues.clubs.models.votes import Vote
from leagues.clubs.rules.honours import HALL_PLACES
from leagues.models import League, RosterEntry
from pubpoker.ids import Identified
from pubpoker.shared.phrases import ordinal


class HallEntry(Identified):
    """Made by hand. The seasons on the site give their own."""

    entry = models.ForeignKey(RosterEntry, models.CASCADE, related_name="+")
    year = models.PositiveSmallIntegerField(help_text="In which the season ended.")
    summer = models.BooleanField("a summer season", default=False)
    place = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "hall entries"
        constraints = [
            models.UniqueConstraint(fields=["entry", "year", "summer"], name="one_place_a_season"),
            models.CheckConstraint(
                condition=Q(place__range=(1, HALL_PLACES)), name="hall_has_three_places"
            ),
        ]

    def __str__(self) -> str:
        return f"{ordinal(self.place)} in {'summer ' if self.summer else ''}{self.year}"

    @property
    def league(self) -> League:
        return self.entry.league


class EarlierRecord(models.Model):
    """A player's official matches that are not on the site."""

    entry = models.OneToOneField(RosterEntry, models.CASCADE, related_name="+")
    matches = models.PositiveSmallIntegerField()
    wins = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(wins__lte=F("matches")), name="wins_are_matches")
        ]

    def __str__(self) -> str:
        return f"the earlier record of {self.entry}"


class Term(Identified):
    """A seat in the organisation, from the day that someone volunteers for it."""

    entry = models.ForeignKey(RosterEntry, models.CASCADE, related_name="+")
    outsider = models.BooleanField("from outside CASA", default=False)
    election = models.ForeignKey(Vote, models.SET_NULL, null=True, related_name="candidates")
    began_on = models.DateField(null=True, help_text="Empty for one who was never seated.")
    ended_on = models.DateField(null=True, help_text="When they stood down, withdrew or lost.")

    class Meta:
        ordering = [F("began_on").asc(nulls_last=True), "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["entry"], condition=Q(ended_on=None), name="one_term_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"a term of {self.entry}"

    @property
    def league(self) -> League:
        return self.entry.league

    @property
    def sitting(self) -> bool:
        return self.began_on is not None and self.ended_on is None
